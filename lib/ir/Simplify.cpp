#include "ir/Simplify.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

using namespace mpitc;
using namespace mpitc::ir;

/// Gives a register to each scalar variable that is only loaded and stored.
/// Handles stay in memory, where the search for leaks looks for them.
static void promoteVariables(Function &F) {
  std::vector<Index> VariableAt(F.RegisterCount, NoIndex);
  llvm::BitVector Stays(F.Variables.size());
  for (auto [Position, V] : llvm::enumerate(F.Variables))
    Stays[Position] =
        !V.Type->isInteger() && V.Type->Kind != layout::Kind::Pointer;
  for (const Block &B : F.Blocks)
    for (const Instruction &I : B.Instructions)
      if (I.Kind == Opcode::Local)
        VariableAt[I.Result] = I.Entry;

  auto Expose = [&](Register R) {
    if (R != NoRegister && VariableAt[R] != NoIndex)
      Stays.set(VariableAt[R]);
  };
  for (const Block &B : F.Blocks) {
    for (const Instruction &I : B.Instructions) {
      const bool Accesses = I.Kind == Opcode::Load || I.Kind == Opcode::Store;
      if (Accesses && VariableAt[I.A] != NoIndex &&
          F.Variables[VariableAt[I.A]].Type->Size == I.Type->Size)
        Expose(I.B);
      else
        F.forEachOperand(I, Expose);
    }
    Expose(B.End.Value);
  }

  const Register First = F.RegisterCount;
  F.RegisterCount += F.Variables.size();
  for (Block &B : F.Blocks)
    for (Instruction &I : B.Instructions) {
      const bool Accesses = I.Kind == Opcode::Load || I.Kind == Opcode::Store;
      const bool Delimits =
          I.Kind == Opcode::Declare || I.Kind == Opcode::Retire;
      const Index V = Accesses ? VariableAt[I.A] : Delimits ? I.Entry : NoIndex;
      if (V == NoIndex || Stays[V])
        continue;
      if (I.Kind == Opcode::Load)
        I = {.Kind = Opcode::Move, .Result = I.Result, .A = First + V};
      else if (I.Kind == Opcode::Store)
        I = {.Kind = Opcode::Move, .Result = First + V, .A = I.B, .Entry = V};
      else if (I.Kind == Opcode::Declare)
        I = {.Kind = Opcode::Unset, .Result = First + V};
      else
        I = {.Kind = Opcode::Unset};
    }
}

/// Whether \p I matters even if nothing reads its result.
static bool hasEffect(const Function &F, const Instruction &I) {
  if (I.Kind != Opcode::Call)
    return I.Kind > Opcode::Allocate;
  const Call &C = F.Calls[I.Entry];
  return (C.Kind != Call::Form::Library &&
          C.Kind != Call::Form::AllocatedSize) ||
         llvm::any_of(C.Arguments, [](const Argument &Actual) {
           return Actual.Allows != Access::None;
         });
}

/// Makes exits skip empty blocks, and removes branches whose arms then agree.
static bool threadJumps(Function &F) {
  bool Changed = false;
  for (BlockId Id = F.Blocks.size(); Id-- > 0;) {
    Exit &End = F.Blocks[Id].End;
    // Only forward edges move, so that each loop keeps its head and its latch.
    auto Thread = [&](BlockId &Target) {
      const Block &Next = F.Blocks[Target];
      if (Target > Id && Next.Instructions.empty() &&
          Next.End.Kind == Exit::Form::Jump && Next.End.Target > Target)
        Target = Next.End.Target;
    };
    if (End.Kind == Exit::Form::Jump || End.Kind == Exit::Form::Branch)
      Thread(End.Target);
    if (End.Kind != Exit::Form::Branch)
      continue;
    Thread(End.Otherwise);
    if (End.Target == End.Otherwise) {
      End = {.Kind = Exit::Form::Jump, .Target = End.Target};
      Changed = true;
    }
  }
  return Changed;
}

static void removeUnusedInstructions(Function &F) {
  // The instructions that write each register, as linked lists in one array.
  std::vector<std::pair<const Instruction *, Index>> Writers;
  std::vector<Index> LastWriter(F.RegisterCount, NoIndex);
  llvm::BitVector Used(F.RegisterCount);
  llvm::SmallVector<Register, 64> Pending;
  auto Use = [&](Register R) {
    if (R != NoRegister && !Used[R]) {
      Used.set(R);
      Pending.push_back(R);
    }
  };

  for (const Block &B : F.Blocks) {
    for (const Instruction &I : B.Instructions) {
      if (hasEffect(F, I)) {
        F.forEachOperand(I, Use);
      } else if (I.Result != NoRegister) {
        Writers.emplace_back(&I, LastWriter[I.Result]);
        LastWriter[I.Result] = Writers.size() - 1;
      }
    }
    Use(B.End.Value);
  }
  while (!Pending.empty())
    for (Index W = LastWriter[Pending.pop_back_val()]; W != NoIndex;
         W = Writers[W].second)
      F.forEachOperand(*Writers[W].first, Use);

  for (Block &B : F.Blocks)
    llvm::erase_if(B.Instructions, [&](Instruction &I) {
      if (I.Result != NoRegister && !Used[I.Result])
        I.Result = NoRegister;
      return I.Result == NoRegister && !hasEffect(F, I);
    });
}

/// Registers that live within one block share numbers with other blocks.
static void renumberRegisters(Function &F) {
  std::vector<Register> Renamed(F.RegisterCount, NoRegister);
  std::vector<BlockId> WrittenIn(F.RegisterCount, NoIndex);
  Register Shared = 0;
  for (; Shared < F.Parameters.size(); ++Shared)
    Renamed[Shared] = Shared;
  for (BlockId Id = 0; Id < F.Blocks.size(); ++Id) {
    auto Read = [&](Register R) {
      if (R != NoRegister && WrittenIn[R] != Id && Renamed[R] == NoRegister)
        Renamed[R] = Shared++;
    };
    for (const Instruction &I : F.Blocks[Id].Instructions) {
      F.forEachOperand(I, Read);
      if (I.Result != NoRegister)
        WrittenIn[I.Result] = Id;
    }
    Read(F.Blocks[Id].End.Value);
  }

  F.RegisterCount = F.SharedRegisterCount = Shared;
  for (Block &B : F.Blocks) {
    Register Next = Shared;
    auto Rename = [&](Register &R) {
      if (R != NoRegister)
        R = Renamed[R];
    };
    for (Instruction &I : B.Instructions) {
      for (Register *Operand : {&I.A, &I.B, &I.C})
        Rename(*Operand);
      if (I.Kind == Opcode::Call) {
        Rename(F.Calls[I.Entry].Target);
        for (Argument &Actual : F.Calls[I.Entry].Arguments) {
          Rename(Actual.Value);
          llvm::for_each(Actual.Pitches, Rename);
        }
      }
      if (I.Result != NoRegister && Renamed[I.Result] >= Shared)
        Renamed[I.Result] = Next++;
      Rename(I.Result);
    }
    Rename(B.End.Value);
    F.RegisterCount = std::max(F.RegisterCount, Next);
    B.Instructions.shrink_to_fit();
  }
}

static void removeUnusedCalls(Function &F) {
  std::vector<Call> Kept;
  for (Block &B : F.Blocks)
    for (Instruction &I : B.Instructions)
      if (I.Kind == Opcode::Call) {
        Kept.push_back(std::move(F.Calls[I.Entry]));
        I.Entry = Kept.size() - 1;
      }
  F.Calls = std::move(Kept);
}

void ir::simplify(Function &F) {
  promoteVariables(F);
  do
    removeUnusedInstructions(F);
  while (threadJumps(F));
  removeUnusedCalls(F);
  renumberRegisters(F);
}
