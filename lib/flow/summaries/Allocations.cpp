#include "flow/summaries/Allocations.h"
#include "flow/domain/Budgets.h"

using namespace mpitc;
using namespace mpitc::flow;

/// Whether \p W decides how much memory its place leads to. A container does
/// that by its length, and not by its storage.
static bool setsMemory(const Write &W) {
  const Object *Into = W.Stored.object();
  return W.IsPointer ? !Into || Into->Kind != Object::Form::Storage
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
  if (Into.View && (!Other.View || !layout::sameType(*Into.View, *Other.View)))
    Into.View = nullptr;
  Into.Levels.truncate(std::min(Into.Levels.size(), Other.Levels.size()));
  for (auto [Ours, Theirs] : llvm::zip(Into.Levels, Other.Levels)) {
    llvm::erase_if(Ours.Sizes, [&Others = Theirs.Sizes](Int Size) {
      return !llvm::is_contained(Others, Size);
    });
    Ours.IsEveryRow &= Theirs.IsEveryRow;
  }
}

Steadiness Allocations::steadiness(const SlotName &Number, Group &Among) const {
  const auto [Entry, IsNew] =
      Among.Numbers.try_emplace(Number, Steadiness::None);
  if (IsNew && !Among.Slots.contains(Number))
    Entry->second = Setting->steadiness(Number, Among.Slots, Among.Setters);
  return Entry->second;
}

Allocation Allocations::describe(const Write &Set, const ir::Function &Setter,
                                 Group &Among) {
  const Log &In = logOf(Setter);
  // Where a capacity is kept, a count that began equal to it is no measure.
  auto Express = [&](Int Size) {
    // Nothing but its own ALLOCATE gives a Fortran array another block.
    // And a block for one record is no first capacity, which would grow.
    const layout::Type *Seen = Set.IsPointer ? Set.Stored.View : nullptr;
    if (Size.known() &&
        (Setter.Owner->IsFortran ||
         (Seen && Seen->isRecord() && Seen->Size == Size.Constant)))
      return Formulas::Ways{Size};
    Formulas::Ways Found;
    const bool Subtracts =
        llvm::any_of(Size.terms(), [](const Term &T) { return T.Times < 0; });
    for (const Steadiness Least :
         {Steadiness::Sure,
          Subtracts ? Steadiness::Likely : Steadiness::Growing})
      if (Found.empty())
        Found = Sizes.express(
            Size, startOfRecord(Set.To, *In.Values), In.Writes,
            [&](const SlotName &Number) {
              return steadiness(Number, Among) >= Least;
            },
            *In.Values);
    return Found;
  };
  if (!Set.IsPointer)
    return {{{Express(Set.Stored.Number), Setter.Where}}, /*IsContainer=*/true};

  Allocation Result;
  if (Set.Stored.View && Set.Stored.ViewOffset == 0 &&
      !Set.Stored.View->isRecord())
    Result = {.View = Set.Stored.View, .ViewedIn = Setter.Where};
  bool IsEveryRow = true;
  for (const Object *Block = blockAt(Set.Stored);
       Block && Result.Levels.size() < budget::TableLevels;) {
    Result.Levels.push_back({Express(*Block->Size), Block->Where, IsEveryRow});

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
        return Result;
    }
    IsEveryRow = Block && llvm::all_of(Later, [&](const Object *Row) {
                   return Row && Row->Size == Block->Size;
                 });
  }
  return Result;
}

const Allocations::Log &Allocations::logOf(const ir::Function &F) {
  Log &Logged = Logs[&F];
  if (!Logged.Values)
    Logged = Run(F);
  return Logged;
}

/// The slot that \p Set takes its block from, as when two time levels are
/// swapped; if it is a global or lies in the same object.
static std::optional<SlotName> sourceOf(const Write &Set, Domain &Values) {
  const Symbol *Read = Values.toInt(Set.Stored).symbol();
  const Value *From = Read ? Read->ReadAt : nullptr;
  const std::optional<SlotName> Name = From ? nameOf(*From) : std::nullopt;
  if (!Name || Name->Class != nameOf(Set.To)->Class ||
      (!Set.IsPointer && !isLengthOfContainer(*From)))
    return std::nullopt;
  auto Record = [&](const Value &Member) {
    return Values.Numbers.ignoringUnseenWrites(
        Values.toInt(startOfRecord(Member, Values)));
  };
  return Name->Global || Record(*From) == Record(Set.To) ? Name : std::nullopt;
}

bool Allocations::gather(const SlotName &Pointer, Group &Into) {
  for (const Writers::Writer &Setter : writers().of(Pointer)) {
    if (!llvm::is_contained(Into.Setters, Setter.Function))
      Into.Setters.push_back(Setter.Function);
    if (Into.Setters.size() > budget::Setters)
      return false;
    const Log &Logged = logOf(*Setter.Function);
    bool IsSeen = false;
    for (const Write &W : Logged.Writes) {
      if (nameOf(W.To) != Pointer || !setsMemory(W))
        continue;
      IsSeen = true;
      if (const std::optional<SlotName> Source = sourceOf(W, *Logged.Values)) {
        if (Into.Slots.insert(*Source).second && !gather(*Source, Into))
          return false;
      } else if (W.Stored.known() != 0) {
        Into.Sets.emplace_back(&W, Setter.Function);
        Into.IsAlwaysSeen |= Setter.IsAlwaysSeen;
      }
    }
    // If not, it hands the address of the pointer on.
    if (!IsSeen)
      return false;
  }
  return true;
}

Allocation Allocations::describe(Group &Among) {
  Allocation Agreed;
  for (const auto [Position, Set] : llvm::enumerate(Among.Sets))
    if (const Allocation Described = describe(*Set.first, *Set.second, Among);
        Position == 0)
      Agreed = Described;
    else
      intersect(Agreed, Described);
  // A function may set the same member of several globals.
  auto SetsOtherGlobal = [&](const auto &Each) {
    return Each.second == Among.Sets.front().second &&
           Each.first->To.object()->Global &&
           llvm::count_if(Among.Sets, [&](const auto &Other) {
             return Other.first->To.object() == Each.first->To.object();
           }) == 1;
  };
  if (Among.Slots.size() == 1 && !Among.Sets.empty() &&
      (Among.Sets.size() == 1 || llvm::all_of(Among.Sets, SetsOtherGlobal)))
    Agreed.SoleSetter = Among.Sets.front().second;
  return Agreed;
}

const Writers &Allocations::writers() {
  return Setting ? *Setting : Setting.emplace(Shared.Linked, Shared.Plans);
}

const Allocation &Allocations::of(const SlotName &Pointer) {
  const auto [Entry, IsNew] = Known.try_emplace(Pointer);
  auto &[Agreed, Read] = Entry->second;
  if (IsNew) {
    Group All{{Pointer}};
    if (gather(Pointer, All) && All.IsAlwaysSeen &&
        All.Sets.size() <= budget::AllocationsOfSlot)
      Agreed = describe(All);
    Read.Writers = std::move(All.Slots);
    for (const SlotName &Number : llvm::make_first_range(All.Numbers))
      Read.Writers.insert(Number);
    for (const ir::Function *Setter :
         llvm::ArrayRef(All.Setters).take_front(budget::Setters))
      Read.add(logOf(*Setter).Read);
  }
  Shared.Read.add(Read);
  return Agreed;
}
