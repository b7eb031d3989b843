#include "ir/Termination.h"
#include "llvm/ADT/SetVector.h"

using namespace mpitc;
using namespace mpitc::ir;
using enum Termination::Answer;

/// Bounds the stack; error routines are shallow.
static constexpr unsigned MostNestedCalls = 16;

Termination::Answer Termination::of(const Block &Code, const Function &Owner,
                                    unsigned Depth) {
  Answer Result = Code.End.Kind == Exit::Form::Stop ? NeverReturns : Returns;
  for (const Instruction &I : Code.Instructions) {
    const Call *C = I.Kind == Opcode::Call ? &Owner.Calls[I.Entry] : nullptr;
    if (C && C->Routine && C->Routine->Kind == mpi::Action::Abort)
      return NeverReturns;
    if (C && C->Kind == Call::Form::Direct)
      Result = std::max(Result,
                        of(Owner.Owner->Callees[C->Callee].Linked, Depth + 1));
  }
  return Result;
}

Termination::Answer Termination::of(const Function *Body, unsigned Depth) {
  if (!Body || Depth > MostNestedCalls)
    return MayStop;
  // The entry stands for a recursive call meanwhile.
  if (const auto [Entry, IsNew] = Known.try_emplace(Body, MayStop); !IsNew)
    return Entry->second;

  bool ReachesReturn = false, CanStop = false;
  llvm::SmallSetVector<BlockId, 16> Reached;
  Reached.insert(0);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const Block &Code = Body->Blocks[Reached[Next]];
    const Answer Passes = of(Code, *Body, Depth);
    CanStop |= Passes != Returns;
    if (Passes == NeverReturns)
      continue;
    if (Code.End.Kind == Exit::Form::Return)
      ReachesReturn = true;
    else
      Reached.insert(Code.End.Target);
    if (Code.End.Kind == Exit::Form::Branch)
      Reached.insert(Code.End.Otherwise);
  }
  return Known[Body] = !ReachesReturn ? NeverReturns
                       : CanStop      ? MayStop
                                      : Returns;
}
