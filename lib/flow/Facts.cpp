#include "flow/Facts.h"

using namespace mpitc;
using namespace mpitc::flow;

bool flow::sameCalls(const Activation *A, const Activation *B) {
  for (; A != B; A = A->Caller, B = B->Caller)
    if (!A || !B || A->CalledAt != B->CalledAt || A->Of != B->Of)
      return false;
  return true;
}

void CallFact::forEachPart(
    llvm::function_ref<void(const Datatype &)> Visit) const {
  if (const Argument *Old = find(mpi::Role::OldType)) {
    if (Old->datatype())
      Visit(*Old->datatype());
    return;
  }
  for (const TypeBlock &B : Blocks)
    if (B.Type.datatype())
      Visit(*B.Type.datatype());
}

const Activation *flow::rootOf(const Activation *A) {
  while (A->Caller)
    A = A->Caller;
  return A;
}
