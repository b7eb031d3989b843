// A global handle that is built once must outlive its last use. A function that
// uses it and then frees it is right only if it runs once, which the engine
// cannot tell, as it merges the iterations of a loop. So this looks for a loop
// around the function's calls that does not build the handle again, or for a
// flag which shows that the function expects further calls.

#include "rules/common/Wording.h"
#include "rules/handles/Handles.h"
#include "llvm/ADT/BitVector.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using ir::Opcode;
using Functions = llvm::DenseSet<const ir::Function *>;

static const ir::Function *calleeOf(const ir::Function &In, const ir::Call &C) {
  return C.Kind == ir::Call::Form::Direct ? In.Owner->Callees[C.Callee].Linked
                                          : nullptr;
}

/// What \p B, of \p F, does with \p Variable but read, commit and free it.
static llvm::SmallVector<const ir::Instruction *, 1>
writesOf(const ir::Block &B, const ir::Function &F,
         const ir::Global &Variable) {
  llvm::SmallVector<const ir::Instruction *, 1> Found;
  llvm::SmallDenseSet<ir::Register, 4> Addresses;
  for (const ir::Instruction &I : B.Instructions) {
    const mpi::Routine *Routine =
        I.Kind == Opcode::Call ? F.Calls[I.Entry].Routine : nullptr;
    if ((I.Kind == Opcode::Global &&
         F.Owner->Globals[I.Entry].Linked == &Variable) ||
        (I.Kind == Opcode::View && Addresses.contains(I.A)))
      Addresses.insert(I.Result);
    else if (I.Kind != Opcode::Load &&
             !(Routine && (Routine->Kind == mpi::Action::Free ||
                           Routine->Kind == mpi::Action::Commit)))
      F.forEachOperand(I, [&](ir::Register R) {
        if (Addresses.contains(R))
          Found.push_back(&I);
      });
  }
  return Found;
}

static bool maySet(const ir::Function &F, const ir::Global &Variable) {
  return llvm::any_of(F.Blocks, [&](const ir::Block &B) {
    return !writesOf(B, F, Variable).empty();
  });
}

static void addCallers(Functions &Called, const ir::Program &Whole) {
  for (size_t Known = 0; std::exchange(Known, Called.size()) != Called.size();)
    for (const ir::Function *F : Whole.functions())
      if (llvm::any_of(F->Calls, [&](const ir::Call &C) {
            return Called.contains(calleeOf(*F, C));
          }))
        Called.insert(F);
}

static ir::BlockId blockOf(const ir::Function &F, const ir::Call &C) {
  return llvm::find_if(F.Blocks,
                       [&](const ir::Block &B) {
                         return llvm::any_of(B.Instructions,
                                             [&](const ir::Instruction &I) {
                                               return I.Kind == Opcode::Call &&
                                                      &F.Calls[I.Entry] == &C;
                                             });
                       }) -
         F.Blocks.begin();
}

/// The blocks that can follow \p From, on a way that enters none of \p Barred.
static llvm::BitVector reachedFrom(const ir::Function &F, ir::BlockId From,
                                   const llvm::BitVector &Barred) {
  llvm::BitVector Reached(F.Blocks.size());
  for (llvm::SmallVector<ir::BlockId, 16> Pending{From}; !Pending.empty();)
    for (const ir::BlockId Next : F.Blocks[Pending.pop_back_val()].successors())
      if (!Reached[Next] && !Barred[Next]) {
        Reached.set(Next);
        Pending.push_back(Next);
      }
  return Reached;
}

/// Whether \p F cannot return after \p Use without having made \p Free.
static bool alwaysFollows(const ir::Function &F, const ir::Call &Use,
                          const ir::Call &Free) {
  llvm::BitVector Barred(F.Blocks.size());
  Barred.set(blockOf(F, Free));
  const ir::BlockId From = blockOf(F, Use);
  return Barred[From] || (F.Blocks[From].End.Kind != ir::Exit::Form::Return &&
                          llvm::none_of(reachedFrom(F, From, Barred).set_bits(),
                                        [&](unsigned Id) {
                                          return F.Blocks[Id].End.Kind ==
                                                 ir::Exit::Form::Return;
                                        }));
}

/// A call that leads to \p Freeing, in a loop that does not set \p Handle.
static const ir::Call *findRepeatedCall(const ir::Function &Freeing,
                                        const ir::Global &Handle,
                                        const ir::Program &Whole) {
  Functions Setters, Callers{&Freeing};
  for (const ir::Function *F : Whole.functions())
    if (maySet(*F, Handle))
      Setters.insert(F);
  const Functions Direct = Setters;
  addCallers(Setters, Whole);
  // A setter that nothing calls by name may be called from anywhere.
  if (llvm::any_of(Direct, [&](const ir::Function *Setter) {
        Functions Above{Setter};
        addCallers(Above, Whole);
        return Above.size() == 1 && !Setter->IsMain;
      }))
    return nullptr;
  addCallers(Callers, Whole);
  for (const ir::Function *F : Whole.functions()) {
    if (!Callers.contains(F) || Direct.contains(F))
      continue;
    for (const ir::Call &C : F->Calls) {
      if (!Callers.contains(calleeOf(*F, C)))
        continue;
      const llvm::BitVector Later =
          reachedFrom(*F, blockOf(*F, C), llvm::BitVector(F->Blocks.size()));
      if (Later[blockOf(*F, C)] &&
          llvm::none_of(F->Calls, [&](const ir::Call &Other) {
            return Setters.contains(calleeOf(*F, Other)) &&
                   Later[blockOf(*F, Other)];
          }))
        return &C;
    }
  }
  return nullptr;
}

/// Whether \p F builds types only behind a test of a global flag, which it sets
/// there to a constant, and which nothing else sets. \p Use is not behind it.
static bool buildsOnlyOnce(const ir::Function &F, const ir::Call &Use,
                           flow::WholeProgram &Whole) {
  std::vector<unsigned> Entries(F.Blocks.size());
  for (const ir::Block &B : F.Blocks)
    for (const ir::BlockId Next : B.successors())
      ++Entries[Next];
  auto IsOnceOnly = [&](const ir::Global &Flag, ir::BlockId First) {
    llvm::BitVector Barred(F.Blocks.size());
    llvm::BitVector Always = reachedFrom(F, 0, Barred.set(First));
    Always.set(0);
    unsigned Stores = 0;
    for (const auto [Id, B] : llvm::enumerate(F.Blocks))
      for (const ir::Instruction *I : writesOf(B, F, Flag))
        if (Always[Id] || ++Stores > 1 || I->Kind != Opcode::Store ||
            llvm::none_of(B.Instructions, [&](const ir::Instruction &Value) {
              return Value.Result == I->B && Value.Kind == Opcode::Integer;
            }))
          return false;
    return Stores == 1 && Always[blockOf(F, Use)] &&
           llvm::none_of(F.Calls,
                         [&](const ir::Call &C) {
                           return C.Routine && C.Routine->isConstructor() &&
                                  blockOf(F, C) < F.Blocks.size() &&
                                  Always[blockOf(F, C)];
                         }) &&
           llvm::none_of(
               Whole.search().functions(), [&](const ir::Function *G) {
                 return G != &F && G != Flag.Initializer && maySet(*G, Flag);
               });
  };
  for (const ir::Block &B : F.Blocks) {
    const auto Backwards = llvm::reverse(B.Instructions);
    const auto Tested = llvm::find_if(Backwards, [](const ir::Instruction &I) {
      return I.Kind == Opcode::Global || I.Kind == Opcode::Call;
    });
    if (B.End.Kind == ir::Exit::Form::Branch && Tested != Backwards.end() &&
        Tested->Kind == Opcode::Global)
      for (const ir::BlockId Next : B.successors())
        if (Entries[Next] == 1 &&
            IsOnceOnly(*F.Owner->Globals[Tested->Entry].Linked, Next))
          return true;
  }
  return false;
}

/// The last transfer of \p Type before \p Free, in the same run of a function.
static const CallFact *findUse(const CallFact &Free, const flow::Datatype &Type,
                               const flow::Trace &Facts) {
  const CallFact *Use = nullptr;
  for (const CallFact *Call : Facts.Calls) {
    if (Call == &Free)
      break;
    if (Call->In == Free.In &&
        llvm::any_of(Call->routine().Sides, [&](const mpi::Side &Side) {
          return Side.Type != mpi::Absent &&
                 Call->Arguments[Side.Type].datatype() == &Type;
        }))
      Use = Call;
  }
  return Use;
}

void rules::checkRepeatedFrees(Reporter &Out) {
  llvm::DenseSet<const ir::Call *> Seen;
  for (const CallFact *Free : Out.Facts.Calls) {
    if (Free->routine().Kind != mpi::Action::Free ||
        unitOf(*Free).Library.IsStub)
      continue;
    const flow::Argument &Pointer = *Free->find(mpi::Role::Type);
    const flow::Datatype *Type =
        Pointer.Items.empty() ? nullptr : Pointer.Items[0].datatype();
    if (!Type || !Type->Built || !Pointer.object()->Global || Pointer.Passed)
      continue;
    const ir::Function &F = *Free->In->Function;
    const CallFact *Use = findUse(*Free, *Type, Out.Facts);
    // A function that makes the use under a test may know when it is gone.
    const bool BuildsItself = Type->Built->In->Function == &F;
    if (!Use ||
        (!BuildsItself &&
         !flow::followsFrom(Use->PathCondition, Free->In->Entered)) ||
        !Seen.insert(Free->Site).second ||
        !alwaysFollows(F, *Use->Site, *Free->Site))
      continue;
    // The program may be seen to call it just once.
    if (BuildsItself && flow::rootOf(Free->In)->Function->IsMain &&
        !Free->InLoop &&
        llvm::all_of(Out.Facts.Calls, [&](const CallFact *Other) {
          return Other->In->Function != &F || sameCalls(Other->In, Free->In);
        }))
      continue;
    const ir::Global &Handle = *Pointer.object()->Global;
    const ir::Call *Again =
        BuildsItself ? nullptr
                     : findRepeatedCall(F, Handle, Out.Facts.Whole->search());
    if (BuildsItself ? !buildsOnlyOnce(F, *Use->Site, *Out.Facts.Whole)
                     : !Again)
      continue;
    Finding &Found = Out.report(
        Blame(*Free).about(0), Check::InvalidHandle, Level::Default,
        formatv("{0} is built once but freed by each call of {1}, so the next "
                "call uses a null handle",
                quote(Pointer.object()->Declared->Name), quote(F.Name)),
        Claim::Form::Unconditional);
    Found.note(Use->Site->Where, "it is used here");
    if (Again)
      Found.note(Again->Where, "this call repeats in a loop");
    noteOrigin(Found, *Free, *Type, nullptr);
    Found.Cause = "repeated free at " + keyOf(Free->Site->Where);
  }
}
