#include "flow/summaries/Writers.h"
#include "flow/exec/Mentions.h"

using namespace mpitc;
using namespace mpitc::flow;
using ir::Opcode;
using ir::Register;

/// Whether \p F lowers the number that its \p Parameter points to.
static bool lowers(const ir::Function *F, size_t Parameter,
                   const Mention &Passed) {
  if (!F || Parameter >= F->Parameters.size())
    return false;
  Mentions Known(F->RegisterCount);
  Known[Parameter] = Passed;
  for (const ir::Block &B : F->Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (I.Result != ir::NoRegister)
        Known[I.Result] = mentionBy(I, *F, Known);
      else if (I.Kind == Opcode::Store && Known[I.A] && Known[I.B] &&
               Known[I.A]->Slot == Passed.Slot &&
               Known[I.B]->Slot == Passed.Slot &&
               Known[I.B]->Kind == Mention::Form::Less)
        return true;
  return false;
}

void Writers::scan(const ir::Function &F,
                   llvm::function_ref<bool(const SlotName &)> IsAlwaysSeen) {
  Mentions Known(F.RegisterCount);
  auto MayWrite = [&](Register R) -> Writer * {
    if (!Known[R] || Known[R]->Kind != Mention::Form::Address)
      return nullptr;
    std::vector<Writer> &All = BySlot[Known[R]->Slot];
    if (All.empty() || All.back().Function != &F)
      All.push_back({&F, IsAlwaysSeen(Known[R]->Slot)});
    return &All.back();
  };
  auto NoteStore = [&](const ir::Instruction &I, size_t Position) {
    MayWrite(I.B);
    Writer *Storer = MayWrite(I.A);
    if (!Storer)
      return;
    Storer->LastStore = Position;
    Storer->Clears |= Known[I.B] && Known[I.B]->Kind == Mention::Form::Zero;
    // A mere copy is from the same member of another object.
    if (const std::optional<Mention> &From = Known[I.B];
        From && From->Slot == Known[I.A]->Slot &&
        (From->Kind != Mention::Form::Content || From->Slot.Global)) {
      Storer->Updates = true;
      Storer->Shrinks |= From->Kind == Mention::Form::Less;
    } else if (!From || From->Kind != Mention::Form::Zero) {
      Storer->Assigns = true;
    }
  };

  auto NoteCall = [&](const ir::Call &C) {
    if (C.Routine && C.Routine->Kind == mpi::Action::CommRank)
      if (Writer *Asker =
              MayWrite(C.Arguments[C.Routine->find(mpi::Role::Result)].Value))
        Asker->StoresRank = true;
    for (const auto [Index, Actual] : llvm::enumerate(C.Arguments))
      if (Writer *Caller = Actual.Allows > ir::Access::Read
                               ? MayWrite(Actual.Value)
                               : nullptr;
          Caller && C.Kind == ir::Call::Form::Direct)
        Caller->Shrinks |= lowers(F.Owner->Callees[C.Callee].Linked, Index,
                                  *Known[Actual.Value]);
  };

  size_t Position = 0;
  for (const ir::Block &B : F.Blocks) {
    for (const ir::Instruction &I : B.Instructions) {
      if (I.Kind == Opcode::Store)
        NoteStore(I, Position);
      else if (I.Kind == Opcode::Forget || I.Kind == Opcode::Copy)
        MayWrite(I.A);
      else if (I.Kind == Opcode::Call)
        NoteCall(F.Calls[I.Entry]);
      if (I.Result != ir::NoRegister)
        Known[I.Result] = mentionBy(I, F, Known);
      // Whoever has the offset of a pointer, as `&Grid::cells`, can set it.
      if (I.Kind == Opcode::Integer)
        MayWrite(I.Result);
      ++Position;
    }
    if (B.End.Kind == ir::Exit::Form::Return && B.End.Value != ir::NoRegister)
      MayWrite(B.End.Value);
  }
}

Writers::Writers(const ir::Program &Whole, const Planner &Plans) {
  // A scan parses what reaches a datatype, the definitions of globals, and the
  // Fortran that allocates a buffer.
  llvm::DenseSet<const ir::Function *> Needed;
  llvm::DenseSet<std::pair<const ir::Unit *, const ir::Global *>> Defined;
  for (const ir::Unit *U : Whole.units()) {
    for (const ir::Global &G : U->Globals)
      if (G.IsDefined)
        Defined.insert({U, G.Linked});
    if (!U->IsFortran &&
        llvm::none_of(U->Functions, [&](const ir::Function &F) {
          return Plans.reachesDatatype(&F);
        }))
      continue;
    for (const ir::Function &F : U->Functions)
      Needed.insert(&F);
    // The copy of an inline function that stands for all may be another unit's.
    for (const ir::Callee &C : U->Callees)
      if (C.Body)
        Needed.insert(C.Linked);
  }
  for (const ir::Function *F : Whole.functions())
    scan(*F, [&](const SlotName &Name) {
      return Needed.contains(F) || Defined.contains({F->Owner, Name.Global});
    });
}

llvm::ArrayRef<Writers::Writer> Writers::of(const SlotName &Slot) const {
  auto Found = BySlot.find(Slot);
  if (Found == BySlot.end())
    return {};
  return Found->second;
}

std::set<SlotName> Writers::ranks() const {
  std::set<SlotName> Found;
  for (const auto &[Name, All] : BySlot) {
    auto Seen =
        llvm::make_filter_range(All, std::mem_fn(&Writer::IsAlwaysSeen));
    if (llvm::any_of(Seen, std::mem_fn(&Writer::StoresRank)) &&
        llvm::none_of(Seen, std::mem_fn(&Writer::Updates)))
      Found.insert(Name);
  }
  return Found;
}

static bool readsAny(const ir::Function &F, const std::set<SlotName> &Slots) {
  Mentions Known(F.RegisterCount);
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      if (I.Result == ir::NoRegister)
        continue;
      const std::optional<Mention> &Read = Known[I.Result] =
          mentionBy(I, F, Known);
      if (Read && Slots.contains(Read->Slot))
        return true;
    }
  return false;
}

static bool storesAfterCalling(const Writers::Writer &W,
                               llvm::ArrayRef<const ir::Function *> Callees) {
  const ir::Function &F = *W.Function;
  size_t Position = 0;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      if (Position++ == W.LastStore)
        return false;
      if (const ir::Call *C =
              I.Kind == Opcode::Call ? &F.Calls[I.Entry] : nullptr;
          C && C->Kind == ir::Call::Form::Direct &&
          llvm::is_contained(Callees, F.Owner->Callees[C->Callee].Linked))
        return true;
    }
  return false;
}

Steadiness
Writers::steadiness(const SlotName &Number, const std::set<SlotName> &Pointers,
                    llvm::ArrayRef<const ir::Function *> Setters) const {
  Steadiness Result = Steadiness::Sure;
  bool Grows = false, Rewinds = false, IsReassigned = false;
  // What a setter gives to the number needs no value before the allocation.
  const bool IsSetWithBlock = llvm::any_of(of(Number), [&](const Writer &W) {
    return W.Assigns && llvm::is_contained(Setters, W.Function);
  });
  for (const Writer &W : of(Number)) {
    const bool IsOther = !llvm::is_contained(Setters, W.Function);
    if (W.Shrinks || (IsOther && W.Updates && readsAny(*W.Function, Pointers)))
      return Steadiness::None;
    IsReassigned |= IsOther && ((W.Assigns && IsSetWithBlock) ||
                                storesAfterCalling(W, Setters));
    if (IsOther && W.IsAlwaysSeen)
      Result = Steadiness::Likely;
    Grows |= IsOther && W.Updates;
    // One that counts up from zero itself is finding the length.
    Rewinds |= IsOther && W.Clears && !W.Updates;
  }
  if (Grows)
    return Rewinds || IsReassigned ? Steadiness::None : Steadiness::Growing;
  return IsReassigned ? Steadiness::Reassigned : Result;
}
