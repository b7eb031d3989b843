#include "rules/fixes/RemovedFixes.h"
#include "rules/fixes/Fixes.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using ir::ObsoleteUse;
using llvm::StringRef;
using mpi::Role;
namespace names = ir::fixnames;

/// MPI_Type_get_extent returns two numbers where its forerunners returned one.
static bool addResult(const ObsoleteUse &Use, const mpi::Routine &Old,
                      Fix &Remedy) {
  const ir::Surroundings &Around = Use.Around;
  const bool WantsLower = Old.find(Role::LowerBound) != mpi::Absent;
  const bool WantsUpper = Old.find(Role::UpperBound) != mpi::Absent;
  if (Use.Arguments.size() != 2 || !Around.Statement.isEditable() ||
      !Use.Arguments[1].Written.isEditable() ||
      !Around.canUse(names::Address) || (WantsUpper && !Around.IsAlone))
    return false;
  const ir::Argument &Result = Use.Arguments[1];
  const std::string Other =
      (WantsLower ? names::Extent : names::LowerBound).str() + Around.Suffix;

  // Braces let C89 declare the variable after a statement.
  const std::string Break =
      Around.LineBreak +
      (Around.MayDeclare || Around.LineBreak == " " ? "" : "  ");
  const std::string Before = (Around.MayDeclare ? "" : "{" + Break) +
                             names::Address.str() + " " + Other + ";" + Break;
  const std::string After =
      (WantsUpper ? Break + dereference(Result.Text) + " += " + Other + ";"
                  : "") +
      (Around.MayDeclare ? "" : Around.LineBreak + "}");

  // An insertion at the very place of the name is one edit with it.
  if (Around.Statement.Offset == Use.Written.Offset)
    Remedy.Edits[0].Text.insert(0, Before);
  else
    Remedy.Edits.push_back({Around.Statement.begin(), Before});
  Remedy.Edits.push_back(
      WantsLower ? ir::Edit{Result.Written.end(), ", &" + Other}
                 : ir::Edit{Result.Written.begin(), "&" + Other + ", "});
  if (!After.empty())
    Remedy.Edits.push_back({Around.Statement.end(), After});
  // In a template, Clang cannot tell whether an argument has side effects.
  const StringRef Repeated = WantsUpper ? StringRef(Result.Text) : "";
  Remedy.IsSafe &= Around.IsFreeStanding && !Repeated.contains("++") &&
                   !Repeated.contains("--") && !Repeated.contains("()");
  return true;
}

/// The same in Fortran, where a BLOCK holds the new variable.
static bool addResultInFortran(const ObsoleteUse &Use, const mpi::Routine &Old,
                               Fix &Remedy) {
  const ir::Surroundings &Around = Use.Around;
  const ir::Argument &Result = Use.Arguments[1];
  if (!Around.IsAlone || !Around.MayDeclare || !Result.Written.isEditable() ||
      !Around.canUse(names::AddressKind))
    return false;
  const bool WantsLower = Old.find(Role::LowerBound) != mpi::Absent;
  const std::string Other = freeName(
      WantsLower ? names::FortranExtent : names::FortranLowerBound, Around);
  Remedy.Edits.push_back({Around.Statement.begin(),
                          "block" + Around.LineBreak +
                              "integer(kind=MPI_ADDRESS_KIND) :: " + Other +
                              Around.LineBreak});
  Remedy.Edits.push_back(WantsLower
                             ? ir::Edit{Result.Written.end(), ", " + Other}
                             : ir::Edit{Result.Written.begin(), Other + ", "});
  const std::string Adds = Old.find(Role::UpperBound) == mpi::Absent
                               ? ""
                               : Around.LineBreak + Result.Text + " = " +
                                     Result.Text + " + " + Other;
  Remedy.Edits.push_back(
      {Around.Statement.end(), Adds + Around.LineBreak + "end block"});
  Remedy.IsSafe &= Around.IsFreeStanding;
  return true;
}

/// Gives the arguments that were default INTEGERs the kind of an address.
static bool widenArguments(const ObsoleteUse &Use, const mpi::Routine &Old,
                           const ir::Unit &Unit, Fix &Remedy) {
  for (const auto [Expected, Actual] :
       llvm::zip(Old.Parameters, Use.Arguments)) {
    if (Expected.Type != mpi::ArgumentType::Aint ||
        (Actual.Type && Actual.Type->Size == Unit.Machine.Pointer.Size))
      continue;
    if (!Actual.Widening.empty() && Expected.Passed != mpi::Passing::Value) {
      // The variable may have other uses that need its old kind.
      llvm::append_range(Remedy.Edits, Actual.Widening);
      Remedy.IsSafe = false;
    } else if (Actual.Type && Expected.Passed != mpi::Passing::Out &&
               Actual.Written.isEditable() &&
               Use.Around.canUse(names::AddressKind) &&
               Use.Around.canUse(names::Convert) &&
               (Expected.Passed == mpi::Passing::Value ||
                !llvm::isAlpha(Actual.Text.front()))) {
      Remedy.Edits.push_back(
          {Actual.Written, "int(" + Actual.Text + ", MPI_ADDRESS_KIND)"});
    } else {
      return false;
    }
  }
  return true;
}

std::optional<Fix> rules::useSuccessor(const ObsoleteUse &Use,
                                       const std::string &Successor,
                                       const ir::Unit &Unit) {
  // A project's macro for the name is shared, and stays as it is.
  if (!Use.Written.isEditable() || Use.Written.Length != Use.Name.size())
    return std::nullopt;
  // Where the routine is not called, its exact type may matter.
  const bool IsCall = !Use.Arguments.empty();
  if (IsCall && !Use.Around.canUse(Successor))
    return std::nullopt;
  const mpi::Routine &Old = *mpi::findRoutine(Use.Name);
  Fix Remedy{
      "use " + Successor, Use.Around.IsPlain, {{Use.Written, Successor}}};
  if (mpi::findRoutine(Successor)->Parameters.size() != Old.Parameters.size() &&
      !(Unit.IsFortran ? addResultInFortran : addResult)(Use, Old, Remedy))
    return std::nullopt;
  if (Unit.IsFortran && !widenArguments(Use, Old, Unit, Remedy))
    return std::nullopt;
  return Remedy;
}
