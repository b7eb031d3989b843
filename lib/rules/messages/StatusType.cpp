// A status holds only a number of bytes, which MPI_Get_count divides by the
// size of whatever datatype it is given.

#include "rules/common/Overlay.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include "rules/messages/Messages.h"

using namespace mpitc;
using namespace mpitc::rules;

void rules::checkStatusType(const flow::CallFact &Call, Reporter &Out) {
  if (Call.routine().Kind != mpi::Action::CountReceived || !Call.Queried)
    return;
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
