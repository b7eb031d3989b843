#include "flow/domain/Facts.h"

using namespace mpitc;
using namespace mpitc::flow;

bool flow::sameCalls(const Activation *A, const Activation *B) {
  for (; A != B; A = A->Caller, B = B->Caller)
    if (!A || !B || A->CalledAt != B->CalledAt || A->Function != B->Function)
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

typemap::Number flow::agreedOn(
    const typemap::Typemap &Type,
    llvm::function_ref<typemap::Number(const typemap::Bounds &)> Measure) {
  const typemap::Number Standard =
      Measure(Type.bounds(typemap::Dialect::Standard));
  for (const typemap::Dialect In : typemap::AllDialects)
    if (Measure(Type.bounds(In)) != Standard)
      return std::nullopt;
  return Standard;
}

const ir::Program &WholeProgram::search() {
  Asked.Searched = true;
  return Linked;
}

ir::Termination::Answer WholeProgram::terminationOf(const ir::Callee &Called) {
  const std::pair Entry(&Called, Ends.of(Called.Linked));
  if (!llvm::is_contained(Asked.Ends, Entry))
    Asked.Ends.push_back(Entry);
  return Entry.second;
}

bool WholeProgram::isSerial() {
  auto AsksForSize = [](const ir::Call &C) {
    return C.Routine && C.Routine->Kind == mpi::Action::CommSize;
  };
  // The answer must not depend on what was asked before.
  ir::Termination Own;
  if (!IsSerial)
    IsSerial = llvm::any_of(Linked.functions(), [&](const ir::Function *F) {
      return llvm::any_of(F->Calls, AsksForSize) &&
             Own.of(F) == ir::Termination::Answer::MayStop &&
             DemandsOneRank(*F);
    });
  return *(Asked.IsSerial = IsSerial);
}

std::optional<Int> CallFact::neighboursOf(const mpi::Side &Side) const {
  if (!Topology)
    return std::nullopt;
  if (const Argument *Dimensions = Topology->find(mpi::Role::Dimensions)) {
    const typemap::Number Faces = typemap::multiply(Dimensions->known(), 2);
    return Faces ? std::optional(Int{*Faces}) : std::nullopt;
  }
  return Topology
      ->find(Side.Writes ? mpi::Role::InDegree : mpi::Role::OutDegree)
      ->Number;
}
