// Names that MPI has removed or deprecated, and the fixes that replace them.

#include "rules/Fixes.h"
#include "rules/Rules.h"
#include "rules/Wording.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using ir::ObsoleteUse;
using mpi::Role;

/// MPI_Type_get_extent returns two numbers where its forerunners returned one.
static bool addResult(const ObsoleteUse &Use, const mpi::Routine &Old,
                      std::vector<ir::Edit> &Edits) {
  const ir::Surroundings &Around = Use.Around;
  if (Use.Arguments.size() != 2 || !Around.Statement.isEditable() ||
      !Use.Arguments[1].Written.isEditable())
    return false;
  const ir::Argument &Result = Use.Arguments[1];
  const bool WantsLower = Old.find(Role::LowerBound) != mpi::Absent;
  const std::string Other =
      (WantsLower ? "extent" : "lower_bound") + Around.Suffix;
  Edits.push_back(
      {Around.Statement.begin(), "MPI_Aint " + Other + ";" + Around.LineBreak});
  Edits.push_back(WantsLower
                      ? ir::Edit{Result.Written.end(), ", &" + Other}
                      : ir::Edit{Result.Written.begin(), "&" + Other + ", "});
  if (Old.find(Role::UpperBound) == mpi::Absent)
    return true;
  Edits.push_back(
      {Around.Statement.end(),
       Around.LineBreak + dereference(Result.Text) + " += " + Other + ";"});
  return Around.IsAlone;
}

/// The same in Fortran, where a BLOCK holds the new variable.
static bool addResultInFortran(const ObsoleteUse &Use, const mpi::Routine &Old,
                               std::vector<ir::Edit> &Edits) {
  const ir::Surroundings &Around = Use.Around;
  const ir::Argument &Result = Use.Arguments[1];
  if (!Around.IsAlone || !Result.Written.isEditable())
    return false;
  const bool WantsLower = Old.find(Role::LowerBound) != mpi::Absent;
  const std::string Other = WantsLower ? "unused_extent" : "type_lower_bound";
  Edits.push_back({Around.Statement.begin(),
                   "block" + Around.LineBreak +
                       "integer(kind=MPI_ADDRESS_KIND) :: " + Other +
                       Around.LineBreak});
  Edits.push_back(WantsLower ? ir::Edit{Result.Written.end(), ", " + Other}
                             : ir::Edit{Result.Written.begin(), Other + ", "});
  const std::string Adds = Old.find(Role::UpperBound) == mpi::Absent
                               ? ""
                               : Around.LineBreak + Result.Text + " = " +
                                     Result.Text + " + " + Other;
  Edits.push_back(
      {Around.Statement.end(), Adds + Around.LineBreak + "end block"});
  return true;
}

/// Gives the arguments that were default INTEGERs the kind of an address.
static bool widenArguments(const ObsoleteUse &Use, const mpi::Routine &Old,
                           const ir::Unit &Unit, Fix &Made) {
  for (const auto [Expected, Given] :
       llvm::zip(Old.Parameters, Use.Arguments)) {
    if (Expected.Type != mpi::ArgumentType::Aint ||
        (Given.Type && Given.Type->Size == Unit.Machine.Pointer.Size))
      continue;
    if (!Given.Widening.empty() && Expected.Passed != mpi::Passing::Value) {
      // The variable may have other uses that need its old kind.
      llvm::append_range(Made.Edits, Given.Widening);
      Made.IsSafe = false;
    } else if (Given.Type && Expected.Passed != mpi::Passing::Out &&
               Given.Written.isEditable() &&
               (Expected.Passed == mpi::Passing::Value ||
                !llvm::isAlpha(Given.Text.front()))) {
      Made.Edits.push_back(
          {Given.Written, "int(" + Given.Text + ", MPI_ADDRESS_KIND)"});
    } else {
      return false;
    }
  }
  return true;
}

static std::optional<Fix> renameRoutine(const ObsoleteUse &Use,
                                        const mpi::Routine &Old,
                                        const std::string &Successor,
                                        const ir::Unit &Unit) {
  // A project's macro for the name is shared, and stays as it is.
  if (!Use.Written.isEditable() || Use.Written.Length != Use.Name.size())
    return std::nullopt;
  Fix Made{"use " + Successor, true, {{Use.Written, Successor}}};
  if (mpi::findRoutine(Successor)->Parameters.size() != Old.Parameters.size() &&
      !(Unit.IsFortran ? addResultInFortran : addResult)(Use, Old, Made.Edits))
    return std::nullopt;
  if (Unit.IsFortran)
    return widenArguments(Use, Old, Unit, Made) ? std::optional(Made)
                                                : std::nullopt;
  // An insertion at the very place of the name is one edit with it.
  if (Made.Edits.size() > 1 &&
      Made.Edits[1].Replaced.Offset == Use.Written.Offset) {
    Made.Edits[0].Text.insert(0, Made.Edits[1].Text);
    Made.Edits.erase(Made.Edits.begin() + 1);
  }
  return Made;
}

void rules::checkObsoleteUses(const ir::Unit &Unit, std::vector<Finding> &Out) {
  for (const ObsoleteUse &Use : Unit.ObsoleteUses) {
    Finding Found{Check::RemovedApi, Level::Default, Use.Written};
    if (Use.Is == ObsoleteUse::Form::CxxBinding) {
      Found.Message = Use.Name + " belongs to the C++ bindings, which were "
                                 "removed in MPI 3.0; use the C interface";
    } else if (Use.Is == ObsoleteUse::Form::Constant) {
      Found.Message =
          describeRemoval(Use.Name, mpi::successorOfRemovedConstant(Use.Name));
    } else {
      const mpi::Routine &Old = *mpi::findRoutine(Use.Name);
      const std::string Successor =
          (Use.Name.front() == 'P' ? "P" : "") + Old.Successor.str();
      if (Old.Standing == mpi::Status::Removed) {
        Found.Message = describeRemoval(Use.Name, Successor);
      } else if (Unit.Library.Standard >= mpi::Version{4, 1, 0}) {
        Found = {Check::DeprecatedApi, Level::Strict, Use.Written,
                 formatv("{0} is deprecated since MPI 4.1; use {1}", Use.Name,
                         Successor)};
      } else {
        continue;
      }
      Found.Remedy = renameRoutine(Use, Old, Successor, Unit);
    }
    Out.push_back(std::move(Found));
  }
}
