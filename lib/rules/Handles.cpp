// The state of the handles that a call is given: invalid-handle and
// uncommitted.

#include "rules/Fixes.h"
#include "rules/Rules.h"
#include "rules/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Datatype;
using flow::Operand;
using mpi::Action;

/// \p Handle is the argument \p Given, or what that leads to.
static bool checkValid(const CallFact &Call, const flow::Argument &Given,
                       const Operand &Handle, const std::string &Name,
                       bool IsWritten, Reporter &Out) {
  const Datatype *Type = Handle.datatype();
  const bool Frees = Call.routine().Does == Action::Free;
  auto Report = [&](const std::string &Problem, Evidence Needs) -> Finding & {
    return Out.report(Call, Check::InvalidHandle, Level::Default,
                      Name + " " + Problem, Needs);
  };
  // A free leaves a null handle that is written nowhere.
  const bool LeftByFree =
      Type && Type->isNull() && Handle.Spelled && !Handle.Spelled->Datatype;
  if (LeftByFree || Handle.FreedBy) {
    Report(Frees ? "is freed twice" : "is used after it was freed",
           Evidence::History)
        .note(LeftByFree ? Handle.Spelled->Written
                         : Handle.FreedBy->Site->Where,
              "freed here");
  } else if (Handle.Is == flow::Value::Form::Unset) {
    Report("is used before it holds a datatype", absenceOf(Given, Call));
  } else if (Handle.known() == 0 || (Type && Type->isNull())) {
    Finding &Found = Report("is a null handle, not a datatype",
                            IsWritten ? Evidence::Values : Evidence::Absence);
    if (Handle.Spelled && !IsWritten)
      Found.note(Handle.Spelled->Written, "set to null here");
  } else if (Frees && Type &&
             (Type->Named ||
              Type->Built->routine().Does == Action::SelectType)) {
    noteOrigin(Report("is a predefined type, which must not be freed",
                      Evidence::Absence),
               Call, *Type, Handle.Spelled);
  } else {
    return true;
  }
  return false;
}

/// Whether some path commits a type that is built where \p Type is, or builds
/// on one. If none does, the program builds it only to use it uncommitted.
static bool hasOtherUse(const Datatype &Type, Reporter &Out) {
  auto [Known, IsNew] = Out.HasOtherUse.try_emplace(Type.Built->Site);
  if (!IsNew)
    return Known->second;
  bool Found = false;
  for (const CallFact *Other : Out.Facts.Calls) {
    if (!Other->Result)
      continue;
    Found |= Other->Site == Type.Built->Site && Other->Result->MayBeCommitted;
    Other->forEachPart([&](const Datatype &Part) {
      Found |= Part.Built && Part.Built->Site == Type.Built->Site;
    });
  }
  return Known->second = Found || Type.MayBeCommitted;
}

static void checkCommitted(const CallFact &Call, const Operand &Handle,
                           const std::string &Name, Reporter &Out) {
  const Datatype *Type = Handle.datatype();
  if (!Type || !Type->Built || Handle.Committed != flow::Commitment::No)
    return;
  const std::string Message = formatv(
      "{0} is used in {1} without MPI_Type_commit", Name, Call.routine().Name);
  // With no choice in between, whatever builds the type goes on to use it.
  Finding &Found =
      !Handle.FromSlot &&
              (Type->Built->Taken == Call.Taken || !hasOtherUse(*Type, Out))
          ? Out.reportTrusted(Call, Check::Uncommitted, Level::Default, Message)
          : Out.report(Call, Check::Uncommitted, Level::Default, Message,
                       Evidence::History);
  Found.Cause = keyOf(Type->Built->Site->Where);
  noteOrigin(Found, Call, *Type, nullptr);
  Found.Remedy = commitAfter(*Type->Built);
}

static bool checkFinalized(const CallFact &Call, Reporter &Out) {
  if (!Call.Finalized || !Call.routine().takesDatatype())
    return false;
  Out.report(Call, Check::InvalidHandle, Level::Default,
             Call.routine().Name + " is called after MPI_Finalize",
             Evidence::Finalization)
      .note(Call.Finalized->Site->Where, "MPI ends here");
  return true;
}

void rules::checkHandles(const CallFact &Call, Transfers Sides, Reporter &Out) {
  // A serial stub may define the commit and the free away.
  if (unitOf(Call).Library.IsStub || checkFinalized(Call, Out))
    return;
  for (const Transfer &T : Sides) {
    if (!T.IsCertain || T.Side->Type == mpi::Absent)
      continue;
    const std::string Name = nameOfHandle(T);
    if (checkValid(Call, Call.Arguments[T.Side->Type], T.Type, Name,
                   isWrittenIn(Call, T.Side->Type, T.Type), Out))
      checkCommitted(Call, T.Type, Name, Out);
  }
  if (!Call.routine().Sides.empty())
    return;

  for (auto [Position, Expected] : llvm::enumerate(Call.routine().Parameters)) {
    if (Expected.Type != mpi::ArgumentType::Datatype ||
        Expected.Passed == mpi::Passing::Out)
      continue;
    const flow::Argument &Given = Call.Arguments[Position];
    const std::string Name = nameOfArgument(Call, Position);
    if (Expected.Passed == mpi::Passing::Value &&
        checkValid(Call, Given, Given, Name, isWrittenIn(Call, Position, Given),
                   Out) &&
        Call.routine().Does == Action::FileSetView)
      checkCommitted(Call, Given, Name, Out);
    for (auto [Entry, Item] : llvm::enumerate(Given.Items))
      checkValid(
          Call, Given, Item,
          Expected.Passed == mpi::Passing::In
              ? formatv("entry {0} of {1}", ordinal(Call, Entry), Name).str()
          : unitOf(Call).IsFortran
              ? Name
              : quote(dereference(Call.Site->Arguments[Position].Text)),
          /*IsWritten=*/false, Out);
  }
}
