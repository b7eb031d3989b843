#include "flow/exec/Targets.h"
#include "flow/domain/Budgets.h"

using namespace mpitc;
using namespace mpitc::flow;
using ir::Function;
using ir::Opcode;

void CallTargets::findOverriders(const ir::Program &Whole,
                                 const Functions &Reaching) {
  auto MayTakeMessage = [](const layout::Type *Parameter) {
    return Parameter && (Parameter->Kind == layout::Kind::Pointer ||
                         Parameter->Kind == layout::Kind::Datatype);
  };
  for (const Function *F : Whole.functions())
    if (!F->Method.empty() && Reaching.contains(F) &&
        llvm::count_if(F->Parameters, MayTakeMessage) > 1)
      Overriders[F->Method].push_back(F);
}

namespace {
/// All that a function ever puts in one register.
struct RegisterContents {
  /// Null for a function without a body.
  llvm::SmallVector<const Function *, 1> Addressed;
  bool HasOther = false;
};
} // namespace

/// Notes the result of \p I, which \p In makes.
static void noteResult(const ir::Instruction &I, const Function &In,
                       std::vector<RegisterContents> &Held) {
  RegisterContents New;
  if (I.Kind == Opcode::FunctionAddress)
    New.Addressed = {In.Owner->Callees[I.Entry].Linked};
  else if (llvm::is_contained({Opcode::Move, Opcode::View, Opcode::Convert},
                              I.Kind))
    New = Held[I.A];
  else
    New.HasOther =
        I.Kind != Opcode::Unset && (I.Kind != Opcode::Integer || I.Number != 0);
  // Each branch may give a shared register another value.
  if (I.Result < In.SharedRegisterCount) {
    llvm::append_range(New.Addressed, Held[I.Result].Addressed);
    New.HasOther |= Held[I.Result].HasOther;
  }
  if (New.Addressed.size() > size_t(4) * budget::Targets)
    New = {.HasOther = true};
  Held[I.Result] = std::move(New);
}

void CallTargets::scan(const Function &F, const Functions &Reaching) {
  Mentions Known(F.RegisterCount);
  std::vector<RegisterContents> Held(F.RegisterCount);
  for (size_t Position = 0; Position < F.Parameters.size(); ++Position)
    Held[Position].HasOther = true;
  std::set<SlotName> Filled, WithOthers;
  auto NoteStore = [&](const Mention &At, ir::Register Value) {
    for (const Function *Target : Held[Value].Addressed) {
      (Reaching.contains(Target) ? Filled : WithOthers).insert(At.Slot);
      if (Reaching.contains(Target) &&
          !llvm::is_contained(Pointers[At.Slot].Targets, Target)) {
        Pointers[At.Slot].Targets.push_back(Target);
        PointerNames.insert(At.Name);
      }
    }
    if (const auto Found = Pointers.find(At.Slot); Found != Pointers.end())
      Found->second.IsOpen |= Held[Value].HasOther &&
                              !(Known[Value] && Known[Value]->Slot == At.Slot);
  };
  auto Names = [&](ir::Register R, Mention::Form Kind) {
    // The table of a class's virtual functions has no name.
    return R != ir::NoRegister && Known[R] && Known[R]->Kind == Kind &&
           !Known[R]->Name.empty();
  };

  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      if (I.Kind == Opcode::Store && Names(I.A, Mention::Form::Address))
        NoteStore(*Known[I.A], I.B);
      if (const ir::Call *C =
              I.Kind == Opcode::Call ? &F.Calls[I.Entry] : nullptr;
          C && C->PassesMessage && Names(C->Target, Mention::Form::Content))
        if (const auto Found = Pointers.find(Known[C->Target]->Slot);
            Found != Pointers.end())
          ByPointer[C] = &Found->second;
      // Whoever gets the address of the pointer may set it.
      if (I.Kind == Opcode::Call)
        for (const ir::Argument &Actual : F.Calls[I.Entry].Arguments)
          if (Actual.Allows == ir::Access::Write &&
              Names(Actual.Value, Mention::Form::Address))
            if (const auto Found = Pointers.find(Known[Actual.Value]->Slot);
                Found != Pointers.end())
              Found->second.IsOpen = true;
      if (I.Result != ir::NoRegister) {
        Known[I.Result] = mentionBy(I, F, Known);
        noteResult(I, F, Held);
      }
    }
  // The entries of a table may each be for another kind of buffer.
  for (const SlotName &Name : Filled)
    Pointers[Name].IsOpen |= WithOthers.contains(Name);
}

static bool takesAddressOf(const Function &F,
                           const CallTargets::Functions &Wanted) {
  return llvm::any_of(F.Blocks, [&](const ir::Block &B) {
    return llvm::any_of(B.Instructions, [&](const ir::Instruction &I) {
      return I.Kind == Opcode::FunctionAddress &&
             Wanted.contains(F.Owner->Callees[I.Entry].Linked);
    });
  });
}

void CallTargets::find(const ir::Program &Whole, const Functions &Reaching) {
  findOverriders(Whole, Reaching);
  // Most programs have no such pointer, and need no second look.
  for (const Function *F : Whole.functions())
    if (Reaching.contains(F) && takesAddressOf(*F, Reaching))
      scan(*F, Reaching);
  if (!Pointers.empty())
    for (const Function *F : Whole.functions())
      scan(*F, Reaching);
}

llvm::ArrayRef<const Function *> CallTargets::of(const ir::Call &Call) const {
  llvm::ArrayRef<const Function *> All;
  if (const Pointer *Through = ByPointer.lookup(&Call);
      Through && !Through->IsOpen)
    All = Through->Targets;
  else if (const auto Found = Overriders.find(Call.Method);
           Found != Overriders.end())
    All = Found->second;
  return All.size() <= budget::Targets ? All : All.take_front(0);
}
