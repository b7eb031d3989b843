// A loop often posts a receive for each slice of one array. All of them are
// then under way at once, so none may reach into the next slice.

#include "rules/buffers/Buffers.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;

static bool mayComplete(const ir::Call *Site) {
  using enum ir::Call::Form;
  if (Site->Kind == Mpi)
    return Site->Routine->Kind == mpi::Action::Complete;
  return Site->Kind == Direct || Site->Kind == Indirect;
}

void rules::checkPendingSlices(const Transfer &T, Reporter &Out) {
  const flow::CallFact &Call = *T.Call;
  const typemap::Typemap &Map = *T.datatype()->Map;
  const typemap::Bounds &Limits = Map.bounds(typemap::Dialect::Standard);
  if (Call.Site->Kind != ir::Call::Form::Mpi || !Call.InLoop ||
      Call.routine().Kind != mpi::Action::Receive ||
      !Call.routine().Asynchronous || Call.routine().Persistent ||
      Call.find(mpi::Role::Partitions) || !(Map.size() > 0) ||
      Limits.extent() != Map.size() || Limits.TrueLower != 0 ||
      Limits.TrueUpper != Map.size() ||
      Out.hasReported(Call, Check::BufferOverrun))
    return;
  flow::WrittenValues &Written = Out.written(*Call.In->Function);
  if (!Written.exceedsSlice(*Call.Site, *T.Side, *Map.size()))
    return;
  // That may be the call for all slices but the last, which is often longer.
  auto IsAlternative = [&](const ir::Call *Other) {
    return Other->Routine == Call.Site->Routine &&
           Written.areExclusive(*Other, *Call.Site);
  };
  const auto Repeated = Written.callsInLoopOf(*Call.Site);
  if (!llvm::is_contained(Repeated, Call.Site) ||
      llvm::any_of(Repeated, mayComplete) ||
      llvm::any_of(Repeated, IsAlternative))
    return;
  const Blame At = Blame(Call).with(T.Type).about(T.Side->Count);
  Out.report(At, Check::Overlap, Level::Default,
             formatv("{0} x {1} reaches into the next slice of {2}, whose "
                     "receive is pending too",
                     quote(Call.Site->Arguments[T.Side->Count].Text),
                     nameOfType(T), nameOfBuffer(T, At)))
      .RestsOn.push_back(topicOf(Topic::Form::Side, T));
  Out.lastClaim().Assumed.push_back({flow::Assumption::Form::CallRepeats});
}
