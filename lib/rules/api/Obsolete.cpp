// Names that MPI has removed or deprecated.

#include "rules/api/Api.h"
#include "rules/common/Wording.h"
#include "rules/fixes/RemovedFixes.h"
#include <map>

using namespace mpitc;
using namespace mpitc::rules;
using ir::ObsoleteUse;
using llvm::StringRef;

/// \p Defined are the routines of MPI that the program has bodies for.
static std::optional<Finding> check(const ObsoleteUse &Use,
                                    const ir::Unit &Unit,
                                    const llvm::StringSet<> &Defined) {
  Finding Found{.Check = Check::RemovedApi,
                .Where = Use.Written,
                .Function = Use.Function,
                .Mpi = {Use.Written}};
  if (Use.Kind == ObsoleteUse::Form::CxxBinding) {
    Found.Message = Use.Name + " belongs to the C++ bindings, which were "
                               "removed in MPI 3.0; use the C interface";
    return Found;
  }
  if (Use.Kind == ObsoleteUse::Form::Constant) {
    Found.Message =
        describeRemoval(Use.Name, mpi::successorOfRemovedConstant(Use.Name));
    return Found;
  }
  const mpi::Routine &Old = *mpi::findRoutine(Use.Name);
  const std::string Successor =
      (Use.Name.front() == 'P' ? "P" : "") + Old.Successor.str();
  if (Old.Standing == mpi::Status::Removed) {
    Found.Message = describeRemoval(Use.Name, Successor);
  } else if (Unit.Library.Standard >= mpi::Version{4, 1, 0}) {
    Found.Check = Check::DeprecatedApi;
    Found.Severity = Level::Strict;
    Found.Message = formatv("{0} is deprecated since MPI 4.1; use {1}",
                            Use.Name, Successor);
  } else {
    return std::nullopt;
  }
  // The program's own stand-in for the successor may rest on this very call.
  if (!Defined.contains(StringRef(Successor).lower()))
    Found.Remedy = useSuccessor(Use, Successor, Unit);
  return Found;
}

static bool areAlike(const std::optional<Fix> &A, const std::optional<Fix> &B) {
  return A && B && A->IsSafe == B->IsSafe &&
         std::ranges::equal(
             A->Edits, B->Edits, [](const ir::Edit &X, const ir::Edit &Y) {
               return X.Replaced.key() == Y.Replaced.key() && X.Text == Y.Text;
             });
}

void rules::checkObsoleteUses(const ir::Program &Whole,
                              std::vector<Finding> &Out) {
  llvm::StringSet<> Defined;
  for (const ir::Function *F : Whole.functions())
    if (StringRef(F->Name).contains_insensitive("mpi_"))
      Defined.insert(StringRef(F->Name).lower());

  // Headers, include files and templates bring one use several times, and its
  // fix must suit them all.
  std::map<std::tuple<std::tuple<StringRef, uint32_t>, StringRef>, size_t> Seen;
  std::map<std::tuple<StringRef, uint32_t>, uint32_t> Braced;
  for (const ir::Unit *Unit : Whole.units())
    for (const ObsoleteUse &Use : Unit->ObsoleteUses) {
      std::optional<Finding> Found = check(Use, *Unit, Defined);
      if (!Found || Unit->IsExcluded)
        continue;
      // One macro may use several.
      Found->Subject = Use.Name;
      // Two fixes would share their closing brace, as equal edits are made
      // once.
      if (!Unit->IsFortran && Found->Remedy &&
          Found->Remedy->Edits.size() > 1 && !Use.Around.MayDeclare &&
          Braced.try_emplace(Use.Around.Statement.key(), Use.Written.Offset)
                  .first->second != Use.Written.Offset)
        Found->Remedy.reset();
      const auto [Earlier, IsNew] =
          Seen.try_emplace({Use.Written.key(), Use.Name}, Out.size());
      if (IsNew)
        Out.push_back(std::move(*Found));
      else if (!areAlike(Out[Earlier->second].Remedy, Found->Remedy))
        Out[Earlier->second].Remedy.reset();
    }
}
