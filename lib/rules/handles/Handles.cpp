// The state of the handles that a call is given: invalid-handle and
// uncommitted.

#include "rules/handles/Handles.h"
#include "rules/common/Wording.h"
#include "rules/fixes/Fixes.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Datatype;
using flow::Operand;
using mpi::Action;

/// MPI_UNDEFINED and -1 lie between this and zero, and no library's handles do.
static constexpr int64_t LowestMarker = -65536;

/// The last free at \p Place before \p Call, or null.
static const CallFact *findFree(ir::Span Place, const CallFact &Call,
                                const flow::Trace &Facts) {
  const CallFact *Last = nullptr;
  for (const CallFact *Other : Facts.Calls) {
    if (Other == &Call)
      break;
    if (Other->Site->Where.key() == Place.key())
      Last = Other;
  }
  return Last;
}

static bool acceptsNull(const CallFact &Call) {
  return Call.routine().Name == "MPI_Type_get_name" &&
         unitOf(Call).Library.Standard >= mpi::Version{4, 1, 0};
}

/// \p Handle is the argument that \p At is about, or what that leads to.
static bool checkValid(Blame At, const Operand &Handle, const std::string &Name,
                       bool IsWritten, Reporter &Out) {
  const CallFact &Call = At.mpiCall();
  const flow::Argument &Actual = Call.Arguments[At.position()];
  const Datatype *Type = Handle.datatype();
  const bool Frees = Call.routine().Kind == Action::Free;
  auto Report = [&](const std::string &Problem, Claim::Form Kind) -> Finding & {
    Finding &Found = Out.report(At, Check::InvalidHandle, Level::Default,
                                Name + " " + Problem, Kind);
    for (const auto [Entry, Item] : llvm::enumerate(Actual.Items))
      if (&Item == &Handle && Actual.Items.size() > 1)
        Found.Subject += formatv(", entry {0}", ordinal(Call, Entry));
    return Found;
  };
  // A free leaves a null handle that is written nowhere.
  const bool LeftByFree = Type && Type->isNull() && Handle.SourceLiteral &&
                          !Handle.SourceLiteral->Datatype;
  if (LeftByFree || Handle.FreedBy) {
    const ir::Span Freed = LeftByFree ? Handle.SourceLiteral->Written
                                      : Handle.FreedBy->Site->Where;
    // The order of the two is up to whoever leads to both. But code that frees
    // each copy of a handle, as a destructor may, is to be mended itself.
    if (const CallFact *Free = LeftByFree && Call.In->Caller
                                   ? findFree(Freed, Call, Out.Facts)
                                   : Handle.FreedBy;
        Free && (LeftByFree || Free->Site != Call.Site))
      At = At.together(*Free);
    Finding &Found =
        Report(Frees ? "is freed twice" : "is used after it was freed",
               Claim::Form::Mismatch);
    Found.note(Freed, "freed here");
  } else if (Handle.Kind == flow::Value::Form::Unset) {
    Report("is used before it holds a datatype", absenceOf(Actual, Call));
  } else if (Type && Type->isNull() && acceptsNull(Call)) {
    return false;
  } else if (Handle.known() == 0 || (Type && Type->isNull())) {
    Finding &Found =
        Report("is a null handle, not a datatype",
               IsWritten ? Claim::Form::Mismatch : Claim::Form::Missing);
    if (Handle.SourceLiteral && !IsWritten)
      Found.note(Handle.SourceLiteral->Written, "set to null here");
  } else if (Handle.known() && *Handle.known() < 0 &&
             *Handle.known() >= LowestMarker) {
    Finding &Found =
        Report(formatv("is the number {0}, not a datatype; mark a missing one "
                       "with MPI_DATATYPE_NULL",
                       *Handle.known()),
               IsWritten ? Claim::Form::Mismatch : Claim::Form::Missing);
    if (Handle.SourceLiteral && !IsWritten)
      Found.note(Handle.SourceLiteral->Written, "set to that here");
  } else if (Frees && Type &&
             (Type->Named ||
              Type->Built->routine().Kind == Action::SelectType)) {
    noteOrigin(Report("is a predefined type, which must not be freed",
                      Claim::Form::Missing),
               At, *Type, Handle.SourceLiteral);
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

static void checkCommitted(const Blame &At, const Operand &Handle,
                           const std::string &Name, Reporter &Out) {
  const CallFact &Call = At.mpiCall();
  const Datatype *Type = Handle.datatype();
  if (!Type || !Type->Built || Handle.Committed != flow::Commitment::No)
    return;
  const std::string Message = formatv(
      "{0} is used in {1} without MPI_Type_commit", Name, Call.routine().Name);
  // With no choice in between, whatever builds the type goes on to use it.
  const bool IsSure =
      !Handle.FromSlot && (Type->Built->PathCondition == Call.PathCondition ||
                           !hasOtherUse(*Type, Out));
  Finding &Found =
      Out.report(At, Check::Uncommitted, Level::Default, Message,
                 IsSure ? Claim::Form::Unconditional : Claim::Form::Mismatch);
  Found.Cause = "commit of " + keyOf(Type->Built->Site->Where);
  noteOrigin(Found, At, *Type, nullptr);
  Found.Remedy = commitAfter(*Type->Built);
}

static bool checkFinalized(const CallFact &Call, Reporter &Out) {
  if (!Call.Finalized || !Call.routine().takesDatatype())
    return false;
  Finding &Found =
      Out.report(blameForCall(Call), Check::InvalidHandle, Level::Default,
                 Call.routine().Name + " is called after MPI_Finalize",
                 Claim::Form::AfterFinalize);
  Found.note(Call.Finalized->Site->Where, "MPI ends here");
  Found.Cause = "end at " + keyOf(Call.Finalized->Site->Where);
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
    const Blame At = Blame(Call).with(T.Type).about(T.Side->Type);
    if (checkValid(At, T.Type, Name, isWrittenIn(Call, T.Side->Type, T.Type),
                   Out))
      checkCommitted(At, T.Type, Name, Out);
  }
  if (!Call.routine().Sides.empty())
    return;

  for (auto [Position, Expected] : llvm::enumerate(Call.routine().Parameters)) {
    if (Expected.Type != mpi::ArgumentType::Datatype ||
        Expected.Passed == mpi::Passing::Out)
      continue;
    const flow::Argument &Actual = Call.Arguments[Position];
    const Blame At = Blame(Call).onArgument(Position);
    const std::string Name = nameOfArgument(At, Position);
    if (Expected.Passed == mpi::Passing::Value &&
        checkValid(At, Actual, Name, isWrittenIn(Call, Position, Actual),
                   Out) &&
        llvm::is_contained(
            {Action::FileSetView, Action::CountReceived, Action::PackSize},
            Call.routine().Kind))
      checkCommitted(At, Actual, Name, Out);
    for (auto [Entry, Item] : llvm::enumerate(Actual.Items))
      checkValid(
          At.with(Item), Item,
          Expected.Passed == mpi::Passing::In
              ? formatv("entry {0} of {1}", ordinal(Call, Entry), Name).str()
          : unitOf(Call).IsFortran
              ? Name
              : quote(dereference(At.written(Position).Text)),
          /*IsWritten=*/false, Out);
  }
}
