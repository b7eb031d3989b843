// A status holds only a number of bytes, which MPI_Get_count divides by the
// size of whatever datatype it is given.

#include "rules/common/Overlay.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include "rules/messages/Messages.h"

using namespace mpitc;
using namespace mpitc::rules;

/// The receive that takes the message whose length \p Query has asked for, if
/// it is given that length as its count.
static const flow::CallFact *receiveAfter(const flow::CallFact &Query,
                                          const flow::Trace &Facts) {
  for (const flow::CallFact *Next : llvm::make_range(
           llvm::find(Facts.Calls, Query.Queried), Facts.Calls.end()))
    if (const mpi::Action Kind = Next->routine().Kind;
        (Kind == mpi::Action::Receive || Kind == mpi::Action::SendReceive) &&
        !flow::areExclusive(Next->PathCondition, Query.PathCondition))
      return Kind == mpi::Action::Receive &&
                     Next->find(mpi::Role::Count)->Number == Query.Answer
                 ? Next
                 : nullptr;
  return nullptr;
}

static void checkProbedCount(const flow::CallFact &Query, Reporter &Out) {
  const flow::CallFact *Receive = receiveAfter(Query, Out.Facts);
  const int Position = Query.routine().find(mpi::Role::Type);
  const flow::Datatype *Asked = Query.Arguments[Position].datatype(),
                       *Taken = Receive
                                    ? Receive->find(mpi::Role::Type)->datatype()
                                    : nullptr;
  if (!Asked || !Taken || !Taken->Named ||
      !llvm::StringRef(Query.routine().Name).starts_with("MPI_Get_count"))
    return;
  const typemap::Number Unit = Asked->Map->size(), Each = Taken->Map->size();
  // The receive may be for another message, or for one that is known to be
  // empty.
  const flow::Argument *Probed = Query.Queried->find(mpi::Role::ReceiveTag),
                       *Tag = Receive->find(mpi::Role::ReceiveTag);
  if ((Tag && !Tag->equals(*Probed) &&
       Probed->known() != unitOf(Query).Library.AnyTag &&
       Tag->known() != unitOf(Query).Library.AnyTag && !Tag->Number.symbol()) ||
      testsContentOf(Receive->PathCondition,
                     Query.find(mpi::Role::Status)->object()))
    return;
  if (!(Unit > 0) || !(Each > 0) || Unit == Each)
    return;
  // A count of bytes is too large, but a receive allows that.
  const bool IsBytes = Asked->Named && isRaw(*Asked->Named);
  Finding &Found = Out.report(
      Blame(Query).onArgument(Position).together(*Receive), Check::StatusType,
      IsBytes ? Level::Strict : Level::Default,
      formatv("{0} counts {1}, but {2} takes that many {3}, so {4}",
              Query.routine().Name, describe(*Asked), Receive->routine().Name,
              Taken->Named->Name,
              Unit > Each ? "the message does not fit"
                          : "the count is more than the message holds"));
  Found.note(Receive->Site->Where, "the message is received here");
  Found.RestsOn.push_back(topicOf(Topic::Form::Call, *Receive));
}

void rules::checkStatusType(const flow::CallFact &Call, Reporter &Out) {
  if (Call.routine().Kind != mpi::Action::CountReceived || !Call.Queried)
    return;
  if (Call.Queried->routine().Kind == mpi::Action::Probe)
    return checkProbedCount(Call, Out);
  const int Position = Call.routine().find(mpi::Role::Type);
  const flow::Datatype *Asked = Call.Arguments[Position].datatype();
  const std::vector<Transfer> Sides = transfersOf(*Call.Queried, Out.numbers());
  if (!Asked || Sides.empty() || !Sides.back().datatype() ||
      !Sides.back().Buffer)
    return;
  const Transfer &Moved = Sides.back();
  const mpi::Predefined *Counted = Asked->Map->Uniform,
                        *Element = Moved.datatype()->Map->Uniform;
  // Asking for the bytes is usual, and so is counting the halves of a pair.
  if (!Counted || !Element || Counted == Element || isRaw(*Counted) ||
      Element->Means == mpi::Meaning::Packed ||
      Element->Means == mpi::Meaning::Pair)
    return;
  const mpi::Target &Machine = unitOf(Call).Machine;
  if (sameRepresentation(*Counted, *Element, Machine))
    return;
  const int64_t Size = Counted->storage(Machine).Size;
  const layout::Type *Memory = Moved.Buffer->View;
  const bool MayBeMeant =
      Size == Element->storage(Machine).Size || !Asked->Named ||
      (isRaw(*Element) ? !Memory || Memory->isRecord() ||
                             Memory->Size == Size || Moved.Count.CountsBytes
                       : Element->Means == mpi::Meaning::Complex ||
                             Counted->Means == mpi::Meaning::Complex);
  const Blame At = Blame(Call).onArgument(Position).together(*Call.Queried);
  Finding &Found = Out.report(
      At, Check::StatusType, MayBeMeant ? Level::Strict : Level::Default,
      formatv("{0} counts {1}, but the status is that of a transfer of {2}",
              Call.routine().Name, Counted->Name, Element->Name));
  Found.note(Call.Queried->Site->Where, "the transfer is here");
  Found.RestsOn.push_back(topicOf(Topic::Form::Call, *Call.Queried));
}
