#include "flow/Allocations.h"
#include "flow/Budgets.h"

using namespace mpitc;
using namespace mpitc::flow;

bool flow::isLengthOfContainer(const Value &Place) {
  if (!Place.View || !nameOf(Place))
    return false;
  const layout::Leaf At = layout::leafAt(*Place.View, Place.ViewOffset);
  return At.Is && At.Is->Is == layout::Kind::Owner && !At.Is->isFortran() &&
         Place.ViewOffset > At.Begin;
}

/// Whether \p W decides how much memory its place leads to. A container does
/// that by its length, and not by its storage.
static bool setsMemory(const Write &W) {
  const Object *Into = W.Stored.object();
  return W.IsPointer ? !Into || Into->Is != Object::Form::Storage
                     : isLengthOfContainer(W.To);
}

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

Allocation Allocations::describe(const Write &Set, const ir::Function &Setter,
                                 const Log &In) {
  auto Express = [&](Int Size) {
    return Sizes.express(
        Size, Set.To, In.Writes,
        [&](const SlotName &Number) { return !Setting->shrinks(Number); },
        *In.Values);
  };
  if (!Set.IsPointer)
    return {{{Express(Set.Stored.Number), Setter.Where}}};

  Allocation Made;
  bool IsEveryRow = true;
  for (const Object *Block = blockAt(Set.Stored);
       Block && Made.Levels.size() < budget::TableLevels;) {
    Made.Levels.push_back({Express(*Block->Size), Block->Where, IsEveryRow});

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
      if (nameOf(W.To) != Pointer || !setsMemory(W))
        continue;
      IsSeen = true;
      if (W.Stored.known() == 0)
        continue;
      if (Agreed)
        intersect(*Agreed, describe(W, *F, Own));
      else
        Agreed = describe(W, *F, Own);
    }
    // If not, it sets the pointer through a copy of its address.
    if (!IsSeen || (Agreed && Agreed->Levels.empty()))
      return Entry->second;
  }
  return Entry->second = Agreed.value_or(Allocation());
}
