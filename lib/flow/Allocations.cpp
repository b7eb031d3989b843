#include "flow/Allocations.h"
#include "flow/Budgets.h"

using namespace mpitc;
using namespace mpitc::flow;

static bool storesPointer(const Write &W) {
  return W.IsPointer && W.Stored.known() != 0;
}

/// The block that \p Pointer leads to the start of, if its size is known.
static const Object *blockAt(const Value &Pointer) {
  const Object *Block = Pointer.object();
  return Block && Block->Size && !Block->Declared && Pointer.Number == Int{}
             ? Block
             : nullptr;
}

/// Leaves in \p Into what \p Other says too.
static void intersect(Allocation &Into, const Allocation &Other) {
  size_t Agreed = 0;
  for (auto [Own, Theirs] : llvm::zip(Into.Levels, Other.Levels)) {
    llvm::erase_if(Own.Sizes, [&Others = Theirs.Sizes](Int Size) {
      return !llvm::is_contained(Others, Size);
    });
    Own.IsEveryRow &= Theirs.IsEveryRow;
    ++Agreed;
  }
  Into.Levels.truncate(Agreed);
}

Allocation Allocations::describe(const Write &Set, const Log &In) {
  Allocation Made;
  bool IsEveryRow = true;
  for (const Object *Block = blockAt(Set.Stored);
       Block && Made.Levels.size() < budget::TableLevels;) {
    Made.Levels.push_back(
        {Sizes.express(
             *Block->Size, Set.To, In.Writes,
             [&](const SlotName &Number) { return !Setting->shrinks(Number); },
             *In.Values),
         Block->Where, IsEveryRow});

    const Object *Table = std::exchange(Block, nullptr);
    llvm::SmallVector<const Object *, 4> Later;
    for (const Write &W : In.Writes) {
      if (W.To.object() != Table || !storesPointer(W))
        continue;
      const Object *Row = blockAt(W.Stored);
      if (In.Values->Logic.range(W.To.Number, nullptr).Low > 0)
        Later.push_back(Row);
      else if (Row && (!Block || Block->Size == Row->Size))
        Block = Row;
      else
        return Made;
    }
    IsEveryRow = Block && llvm::all_of(Later, [&](const Object *Row) {
                   return Row && Row->Size == Block->Size;
                 });
  }
  return Made;
}

const Allocation &Allocations::of(const SlotName &Pointer) {
  auto [Entry, IsNew] = Known.try_emplace(Pointer);
  if (!IsNew)
    return Entry->second;
  if (!Setting)
    Setting.emplace(Whole, Plans);
  const llvm::ArrayRef<const ir::Function *> Setters = Setting->of(Pointer);
  if (Setters.size() > budget::Setters)
    return Entry->second;

  std::optional<Allocation> Agreed;
  for (const ir::Function *F : Setters) {
    Log &Own = Logs[F];
    if (!Own.Values) {
      Own.Values = std::make_unique<Domain>(NextId);
      Own.Writes = Run(*F, *Own.Values);
    }
    bool IsSeen = false;
    for (const Write &W : Own.Writes) {
      if (!W.IsPointer || nameOf(W.To) != Pointer)
        continue;
      IsSeen = true;
      if (storesPointer(W) && Agreed)
        intersect(*Agreed, describe(W, Own));
      else if (storesPointer(W))
        Agreed = describe(W, Own);
    }
    // It has handed the pointer to code that is not followed.
    if (!IsSeen || (Agreed && Agreed->Levels.empty()))
      return Entry->second;
  }
  return Entry->second = Agreed.value_or(Allocation());
}
