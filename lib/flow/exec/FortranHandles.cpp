#include "flow/exec/FortranHandles.h"
#include "flow/exec/Mentions.h"
#include <set>

using namespace mpitc;
using namespace mpitc::flow;
using ir::Opcode;

using Visitor =
    llvm::function_ref<void(const ir::Instruction &, const Mentions &)>;

static void forEachInstruction(const ir::Function &F, Visitor Visit) {
  Mentions Known(F.RegisterCount);
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      Visit(I, Known);
      // Only a run tells which parts of a COMMON block are the same.
      if (I.Kind == Opcode::Member && Known[I.A] && Known[I.A]->Slot.Global &&
          Known[I.A]->Slot.Global->IsCommon)
        Known[I.Result] = Known[I.A];
      else if (I.Result != ir::NoRegister)
        Known[I.Result] = mentionBy(I, F, Known);
    }
}

static void findHolders(const ir::Function &F,
                        llvm::function_ref<void(const Mention &)> Add) {
  llvm::SmallDenseSet<ir::Register, 8> Named;
  forEachInstruction(F, [&](const ir::Instruction &I, const Mentions &Known) {
    auto Note = [&](ir::Register R) {
      if (Known[R] && Known[R]->Kind <= Mention::Form::Content)
        Add(*Known[R]);
    };
    // Each block uses the same registers for its own values.
    if (I.Result != ir::NoRegister)
      Named.erase(I.Result);
    if (I.Kind == Opcode::Handle && F.Literals[I.Entry].Datatype)
      Named.insert(I.Result);
    else if (I.Kind == Opcode::Store && Named.contains(I.B))
      Note(I.A);
    else if (I.Kind == Opcode::Call && F.Calls[I.Entry].Routine)
      for (const auto [Expected, Actual] :
           llvm::zip(F.Calls[I.Entry].Routine->Parameters,
                     F.Calls[I.Entry].Arguments))
        if (Expected.Type == mpi::ArgumentType::Datatype)
          Note(Actual.Value);
  });
}

FortranHandles flow::findFortranHandles(const ir::Program &Whole) {
  const auto Procedures =
      llvm::make_filter_range(Whole.functions(), [](const ir::Function *F) {
        return F->Owner->IsFortran;
      });
  FortranHandles Found;
  std::set<SlotName> Holders;
  for (const ir::Function *F : Procedures)
    findHolders(*F, [&](const Mention &Holder) {
      if (Holders.insert(Holder.Slot).second)
        Found.Names.insert(Holder.Name.lower());
    });
  if (Holders.empty())
    return Found;
  for (const ir::Function *F : Procedures) {
    bool Sets = false;
    forEachInstruction(
        *F, [&](const ir::Instruction &I, const Mentions &Known) {
          Sets |= I.Kind == Opcode::Store && I.Type->isInteger() &&
                  Known[I.A] && Holders.contains(Known[I.A]->Slot) &&
                  (!Known[I.B] || Known[I.B]->Kind == Mention::Form::Content);
        });
    if (Sets)
      Found.Setters.push_back(F);
  }
  return Found;
}
