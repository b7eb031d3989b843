// A window, or the room for buffered sends, is some memory and a size in bytes.
// MPI may later use all of those.

#include "flow/prove/Excess.h"
#include "rules/buffers/Buffers.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Int;
using mpi::Role;

void rules::checkAttachedMemory(const flow::CallFact &Call, Reporter &Out) {
  const flow::Argument *Base = Call.find(Role::Location),
                       *Size = Call.find(Role::Size);
  // A dummy argument may stand for the array that begins there.
  if (!Base || !Size || !Base->ObjectSize ||
      Base->object()->Kind == flow::Object::Form::Foreign ||
      Size->Kind != flow::Value::Form::Integer || Size->known() == 0)
    return;
  const Int Room = Out.numbers().subtract(*Base->ObjectSize, Base->Number);
  if (!isPositive(Out.numbers().subtract(Size->Number, Room), Size->Number,
                  Call, Out.Facts))
    return;
  const int Position = Call.routine().find(Role::Location);
  const Blame At = Blame(Call).with(*Base).with(*Size).about(Position);
  const std::string Name = nameOfArgument(At, Position);
  Finding &Found = Out.report(
      At, Check::BufferOverrun, Level::Default,
      Size->known() && Room.known()
          ? formatv("{0} is given a size of {1}, but the memory of {2} has {3}",
                    Call.routine().Name, *Size->known(), Name,
                    counted(Room.Constant, "byte"))
                .str()
          : formatv("{0} is given a size beyond the memory of {1}",
                    Call.routine().Name, Name)
                .str(),
      Claim::Form::Excess);
  Out.lastClaim().restOn(Base->object()->Assumed);
  Out.lastClaim().NeedsRanks =
      llvm::is_contained(allFactors(Size->Number), Call.Size.symbol());
  noteObject(Found, *Base);
}
