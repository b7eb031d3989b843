// Generic code asks MPI how large an element is, and allocates by the answer.
// The block then holds a known number of them, whatever the datatype is.

#include "rules/buffers/Buffers.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Int;

/// Whether \p Room holds a fixed number of elements fewer than \p T moves, if
/// each takes what \p Query has answered; or if \p T counts its very bytes.
static bool isShortOf(const Transfer &T, Int Room, const flow::CallFact &Query,
                      flow::Algebra &Numbers) {
  if (T.Count.Number == Room)
    return Room.terms().size() == 1 &&
           llvm::is_contained(factorsOf(Room.terms()[0]),
                              Query.Answer.symbol());
  const Int Lacking = Numbers.ignoringUnseenWrites(
      Numbers.subtract(Numbers.multiply(T.Count.Number, Query.Answer), Room));
  return Lacking.Constant == 0 && Lacking.terms().size() == 1 &&
         Lacking.terms()[0].Symbol == Query.Answer.symbol() &&
         Lacking.terms()[0].Times > 0;
}

void rules::checkMeasuredBlock(const Transfer &T, Reporter &Out) {
  const flow::CallFact &Call = *T.Call;
  if (!T.Buffer || !T.Buffer->object() || !T.Buffer->ObjectSize ||
      !T.Buffer->ObjectSize->Symbolic || !T.movesData() || !T.IsCertain ||
      T.Side->Repeats != mpi::Blocks::One || T.Side->Type == mpi::Absent ||
      T.Count.Kind != flow::Value::Form::Integer ||
      Out.hasReported(Call, Check::BufferOverrun))
    return;
  flow::Algebra &Numbers = Out.numbers();
  const Int Room = Numbers.subtract(*T.Buffer->ObjectSize, T.Buffer->Number);
  for (const flow::CallFact *Query : Out.Facts.Calls) {
    if (Query == &Call)
      return;
    if (Query->routine().Kind != mpi::Action::Measure ||
        !Query->Answer.symbol())
      continue;
    const flow::Argument &Measured = *Query->find(mpi::Role::Type);
    if (Measured.Target != T.Type.Target ||
        !Numbers.areAlike(Measured.Number, T.Type.Number) ||
        !isShortOf(T, Room, *Query, Numbers))
      continue;
    const Blame At = T.blameForSizes();
    Finding &Found = Out.report(
        At, Check::BufferOverrun, Level::Default,
        formatv("{0} x {1} reaches past the end of the memory of {2}",
                nameOfArgument(At, T.Side->Count),
                nameOfArgument(At, T.Side->Type), nameOfBuffer(T, At)));
    Found.note(Query->Site->Where, "the block is allocated by this measure");
    Found.RestsOn.push_back(topicOf(Topic::Form::Side, T));
    Out.lastClaim().restOn(T.Buffer->object()->Assumed);
    return;
  }
}
