// A loop often posts a receive for each slice of one array. All of them are
// then under way at once, so none may reach into the next slice.

#include "rules/buffers/Buffers.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;

/// Whether \p Posted puts its request in memory that its function has made, and
/// names by a local variable.
static bool ownsRequest(const flow::CallFact &Posted) {
  const int Position = Posted.routine().find(mpi::Role::Request);
  const flow::Object *Requests = Posted.Arguments[Position].object();
  const llvm::StringRef Name =
      llvm::StringRef(Posted.Site->Arguments[Position].Text)
          .ltrim("&(")
          .take_until(
              [](char C) { return llvm::StringRef("[()+ ").contains(C); });
  return Requests && Requests->CreatedIn == Posted.In &&
         llvm::any_of(Posted.In->Function->Variables,
                      [&](const ir::Variable &V) {
                        return Name.equals_insensitive(V.Name);
                      });
}

/// Whether \p Site may complete the request of \p Posted. A callee needs a way
/// to that request, and to MPI.
static bool mayComplete(const flow::CallFact &Posted, const ir::Call *Site) {
  using enum ir::Call::Form;
  if (Site->Kind == Mpi)
    return Site->Routine->Kind == mpi::Action::Complete;
  if (Site->Kind != Direct)
    return Site->Kind == Indirect;
  if (const ir::Function *Body = unitOf(Posted).Callees[Site->Callee].Body;
      Body && llvm::all_of(Body->Calls, [](const ir::Call &Each) {
        return Each.Kind == Library;
      }))
    return false;
  return !ownsRequest(Posted) ||
         llvm::any_of(Site->Arguments, [](const ir::Argument &Each) {
           return Each.Allows != ir::Access::None;
         });
}

void rules::checkPendingSlices(const Transfer &T, Reporter &Out) {
  const flow::CallFact &Call = *T.Call;
  const typemap::Typemap &Map = *T.datatype()->Map;
  if (Call.Site->Kind != ir::Call::Form::Mpi || !Call.InLoop ||
      Call.routine().Kind != mpi::Action::Receive ||
      !Call.routine().Asynchronous || Call.routine().Persistent ||
      Call.find(mpi::Role::Partitions) || !(Map.size() > 0) ||
      !hasNoGaps(Map) || Out.hasReported(Call, Check::BufferOverrun))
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
      llvm::any_of(Repeated, std::bind_front(mayComplete, std::cref(Call))) ||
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
