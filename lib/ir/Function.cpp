#include "ir/Function.h"
#include "llvm/ADT/STLExtras.h"

using namespace mpitc;
using namespace mpitc::ir;

llvm::SmallVector<BlockId, 2> Block::successors() const {
  if (End.Kind == Exit::Form::Branch)
    return {End.Target, End.Otherwise};
  if (End.Kind == Exit::Form::Jump)
    return {End.Target};
  return {};
}

void Function::forEachOperand(const Instruction &I,
                              llvm::function_ref<void(Register)> Visit) const {
  for (Register R : {I.A, I.B, I.C})
    if (R != NoRegister)
      Visit(R);
  if (I.Kind != Opcode::Call)
    return;
  const Call &C = Calls[I.Entry];
  if (C.Target != NoRegister)
    Visit(C.Target);
  for (const Argument &Actual : C.Arguments) {
    Visit(Actual.Value);
    llvm::for_each(Actual.Pitches, Visit);
  }
}

llvm::StringRef Function::identifier() const {
  llvm::StringRef Rest = Name;
  for (int Depth = 0; !Rest.empty() && (Depth > 0 || Rest.back() == '>');
       Rest = Rest.drop_back())
    Depth += int(Rest.back() == '>') - int(Rest.back() == '<');
  return Rest.substr(Rest.rfind(':') + 1);
}
