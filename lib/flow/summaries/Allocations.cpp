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

/// The room of a pointer into a new block, as when several are cut from one. It
/// reaches to the end, as neighbours may be meant to travel together.
static std::optional<Int> roomOfPart(const Write &Set,
                                     const Allocations::Log &In) {
  const Object *Block = Set.Stored.object();
  if (!Set.IsPointer || !Block || !Block->Size || Block->Declared ||
      !Set.Stored.Number.Symbolic)
    return std::nullopt;
  const Int Room = In.Values->Numbers.subtract(*Block->Size, Set.Stored.Number);
  if (!Room.Symbolic || Room.origin() >= Origin::Merged ||
      llvm::any_of(Room.terms(), [](const Term &T) { return T.Times < 0; }))
    return std::nullopt;
  return Room;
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
    auto WaysAmong = [&](Steadiness Least) {
      return Sizes.express(
          Size, startOfRecord(Set.To, *In.Values), In.Writes,
          [&](const SlotName &Number) {
            return steadiness(Number, Among) >= Least;
          },
          *In.Values);
    };
    const bool Subtracts =
        llvm::any_of(Size.terms(), [](const Term &T) { return T.Times < 0; });
    Formulas::Ways Found = WaysAmong(Steadiness::Sure);
    if (Found.empty())
      Found = WaysAmong(Subtracts ? Steadiness::Likely : Steadiness::Growing);
    // Without a capacity beside it, a length may be trimmed to leave room.
    return Among.TakesLengths && !Found.empty() && !Subtracts
               ? WaysAmong(Steadiness::Reassigned)
               : Found;
  };
  if (!Set.IsPointer)
    return {{{Express(Set.Stored.Number), Setter.Where}}, /*IsContainer=*/true};

  if (const std::optional<Int> Room =
          Among.TakesLengths ? roomOfPart(Set, In) : std::nullopt)
    return {{{Express(*Room), Set.Stored.object()->Where}}};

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
      const Object *Own = blockAt(W.Stored), *Row = blockOfRow(W.Stored);
      const bool IsLater = In.Values->Logic.range(W.To.Number, nullptr).Low > 0;
      if (IsLater || !Own)
        Later.push_back(Own);
      if (IsLater)
        continue;
      if (Row && (!Block || Block->Size == Row->Size))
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

Footprint Allocations::footprintOf(const Group &Among) const {
  Footprint Read;
  Read.Writers = Among.Slots;
  for (const SlotName &Number : llvm::make_first_range(Among.Numbers))
    Read.Writers.insert(Number);
  for (const ir::Function *Setter :
       llvm::ArrayRef(Among.Setters).take_front(budget::Setters))
    Read.add(Logs.at(Setter).Read);
  return Read;
}

const Allocation &Allocations::of(const SlotName &Pointer) {
  const auto [Entry, IsNew] = Known.try_emplace(Pointer);
  auto &[Agreed, Read] = Entry->second;
  if (IsNew) {
    Group All{{Pointer}};
    if (gather(Pointer, All) && All.IsAlwaysSeen &&
        All.Sets.size() <= budget::AllocationsOfSlot)
      Agreed = describe(All);
    Read = footprintOf(All);
  }
  Shared.Read.add(Read);
  return Agreed;
}

/// An array may have room that no variable tells of, and a pointer that is
/// moved no longer leads to the start of its block.
static bool misleadsAboutRoom(const Write &Set) {
  const Object *Into = Set.Stored.object();
  if (!Into || Into->Declared)
    return Into != nullptr;
  const Value *Old = Into->readAt();
  return Set.Stored.Number != Int{} &&
         (Into->Size || (Old && Old->object() == Set.To.object()));
}

std::vector<Allocation> Allocations::describeEach(Group &Among) {
  const SlotName &Pointer = *Among.Slots.begin();
  const llvm::ArrayRef<Writers::Writer> All = writers().of(Pointer);
  for (const bool IsAlwaysSeen : {true, false})
    for (const Writers::Writer &Setter : All)
      if (Setter.IsAlwaysSeen == IsAlwaysSeen)
        Among.Setters.push_back(Setter.Function);
  const size_t Seen =
      llvm::count_if(All, std::mem_fn(&Writers::Writer::IsAlwaysSeen));
  std::vector<Allocation> Found;
  bool HasSeenSize = false, IsMisleading = false;
  for (const auto [Position, Setter] : llvm::enumerate(
           llvm::ArrayRef(Among.Setters).take_front(budget::Setters)))
    for (const Write &W : logOf(*Setter).Writes) {
      if (!W.IsPointer || nameOf(W.To) != Pointer)
        continue;
      const bool IsPart = roomOfPart(W, logOf(*Setter)).has_value();
      IsMisleading |= !IsPart && misleadsAboutRoom(W);
      if ((IsPart || blockAt(W.Stored)) &&
          Found.size() < budget::AllocationsOfSlot) {
        Found.push_back(describe(W, *Setter, Among));
        HasSeenSize |= Position < Seen;
      }
    }
  return HasSeenSize && !IsMisleading ? Found : std::vector<Allocation>();
}

llvm::ArrayRef<Allocation> Allocations::ofEachSetter(const SlotName &Pointer) {
  const auto [Entry, IsNew] = OfEach.try_emplace(Pointer);
  auto &[Each, Read] = Entry->second;
  if (IsNew) {
    Group All{.Slots = {Pointer}, .TakesLengths = true};
    Each = describeEach(All);
    Read = footprintOf(All);
  }
  Shared.Read.add(Read);
  return Each;
}
