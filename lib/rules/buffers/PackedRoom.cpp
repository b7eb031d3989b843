// Each call of MPI_Pack or MPI_Unpack moves the position on, and the last must
// still end within the size that the call is given.

#include "flow/prove/Excess.h"
#include "rules/buffers/Buffers.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Int;

void rules::checkPackedRoom(const flow::CallFact &Call, Reporter &Out) {
  const mpi::Routine &Routine = Call.routine();
  // The external form has other sizes.
  if (Routine.Kind != mpi::Action::Pack || !Call.find(mpi::Role::Comm))
    return;
  const llvm::ArrayRef<flow::Operand> Position =
      Call.find(mpi::Role::Position)->Items;
  const flow::Argument &Count = Call.Arguments[Routine.typedSide().Count],
                       &Size = Call.Arguments[Routine.packedSide().Count];
  const flow::Datatype *Type =
      Call.Arguments[Routine.typedSide().Type].datatype();
  if (Position.empty() || !Type || !Type->Map->size() ||
      llvm::any_of(std::array<flow::Value, 3>{Position[0], Count, Size},
                   [](const flow::Value &V) {
                     return V.Kind != flow::Value::Form::Integer;
                   }))
    return;
  flow::Algebra &Numbers = Out.numbers();
  const Int End =
      Numbers.addMultiple(Position[0].Number, Count.Number, *Type->Map->size());
  if (Count.known() == 0 ||
      !isPositive(Numbers.subtract(End, Size.Number), Count.Number, Call,
                  Out.Facts) ||
      (Routine.typedSide().Writes && dependsOnUnpacked(Call, Out.Facts)))
    return;
  const Blame At = Blame(Call)
                       .with(Count)
                       .with(Size)
                       .with(*Call.find(mpi::Role::Position))
                       .with(Call.Arguments[Routine.typedSide().Type])
                       .about(Routine.packedSide().Buffer);
  const std::string Name = nameOfArgument(At, Routine.packedSide().Buffer);
  Finding &Found = Out.report(
      At, Check::Packing, Level::Default,
      End.known() && Size.known()
          ? formatv(
                "{0} reaches to byte {1} of {2}, but is given a size of {3}",
                Routine.Name, End.Constant, Name, *Size.known())
                .str()
          : formatv("{0} reaches past the size that it is given for {1}",
                    Routine.Name, Name)
                .str(),
      Claim::Form::Excess);
  const flow::Object *Packed =
      Call.Arguments[Routine.packedSide().Buffer].object();
  noteObject(Found, Call.Arguments[Routine.packedSide().Buffer]);
  // All that follow the first are past the end too.
  if (Packed && Packed->Where.File)
    Found.Cause = "room of " + keyOf(Packed->Where) + Routine.Name;
  Found.RestsOn.push_back(topicOf(Topic::Form::Call, Call));
}
