#include "flow/summaries/PresumedSizes.h"
#include "flow/domain/Budgets.h"

using namespace mpitc;
using namespace mpitc::flow;

namespace {
/// The way from a slot to a block, through any tables of pointers.
struct Descent {
  explicit Descent(const Object &Block);
  /// Null unless \p Known tells of that block.
  const Allocation::Level *levelOf(const Allocation &Known) const;

  /// The place of the pointer that the way begins with, and its slot.
  const Value *Holder = nullptr;
  std::optional<SlotName> Name;
  /// Whether each table, from the block up, is read at its start.
  llvm::SmallVector<bool, budget::TableLevels> IsFirst;
};

struct Presumer {
  /// The unknown at the end of \p Way, unless the path has changed it. If it
  /// \p MustBeOld, the path must also have kept track of it.
  std::optional<Int> readAlong(const Route &Way, const Value &From,
                               bool MustBeOld);
  llvm::SmallVector<Int, 2> evaluate(const Allocation::Level &Known,
                                     const Value &Holder, bool MustBeOld);
  /// Gives \p Block the sizes that \p ToBytes makes of the values of \p Known.
  void presume(const Object &Block, const Allocation::Level &Known,
               const Value &Holder, llvm::function_ref<Int(Int)> ToBytes);
  /// Gives it the size of the block that this run has put there, and forgotten.
  void presumeAsBefore(const Object &Block, const Value &Holder,
                       const Allocation &Known);
  bool mayBeSetUnseen(const Value &Holder) const;
  void presumeBlock(const Object &Block);
  void presumeLength(const Object &Elements, Int Bytes);

  Allocations &Allocated;
  const State &S;
  Memory &Store;
  Domain &Values;
};
} // namespace

Descent::Descent(const Object &Block) : Holder(Block.readAt()) {
  for (; Holder && !nameOf(*Holder) && IsFirst.size() < budget::TableLevels;
       Holder = Holder->object()->readAt())
    IsFirst.push_back(Holder->Number == Int{});
  if (Holder)
    Name = nameOf(*Holder);
}

const Allocation::Level *Descent::levelOf(const Allocation &Known) const {
  const llvm::ArrayRef<Allocation::Level> Levels = Known.Levels;
  if (IsFirst.size() >= Levels.size())
    return nullptr;
  for (const auto [First, Rows] :
       llvm::zip(llvm::reverse(IsFirst), Levels.drop_front()))
    if (!First && !Rows.IsEveryRow)
      return nullptr;
  return &Levels[IsFirst.size()];
}

/// Whether the engine has only lost the \p Number at \p Place, or the program
/// has taken it from the same member of another object.
static bool isLostOrCopied(const Symbol &Number, const Value &Place) {
  return Number.ReadAt ? nameOf(*Number.ReadAt) == nameOf(Place)
                       : Number.Alone.From >= Origin::Merged;
}

std::optional<Int> Presumer::readAlong(const Route &Way, const Value &From,
                                       bool MustBeOld) {
  const layout::Type Pointer{layout::Kind::Pointer, Allocated.pointerSize()};
  const layout::Type Number{layout::Kind::Signed, Way.Size};
  Value Next = Way.Start ? Value::pointer(Values.global(*Way.Start))
                         : startOfRecord(From, Values);
  for (const Route::Step &Step : Way.Steps) {
    if (!Next.object())
      return std::nullopt;
    Value Place = Value::pointer(
        *Next.object(), Values.Numbers.add(Next.Number, {Step.Offset}));
    Place.View = Step.View;
    Place.ViewOffset = Step.ViewOffset;
    Next = Store.load(S, Place, &Step == &Way.Steps.back() ? Number : Pointer);
    // What this path has stored there is newer than the block.
    const Symbol *Read = Values.toInt(Next).symbol();
    if (!Read || (Read->Address != Values.toInt(Place) &&
                  (MustBeOld || !isLostOrCopied(*Read, Place))))
      return std::nullopt;
  }
  return Next.Number;
}

llvm::SmallVector<Int, 2> Presumer::evaluate(const Allocation::Level &Known,
                                             const Value &Holder,
                                             bool MustBeOld) {
  llvm::SmallVector<Int, 2> Sizes;
  for (const Int Formula : Known.Sizes)
    if (const std::optional<Int> Size = Allocated.formulas().evaluate(
            Formula,
            [&](const Route &Way) { return readAlong(Way, Holder, MustBeOld); },
            Values.Numbers))
      Sizes.push_back(*Size);
  return Sizes;
}

bool Presumer::mayBeSetUnseen(const Value &Holder) const {
  const ir::Global *Whole = nameOf(Holder)->Global;
  auto IsInModule = [](const ir::Global *G) {
    return G && G->Declared.Type->isFortran() && !G->IsCommon;
  };
  // A library knows neither the program's modules nor its containers.
  if (!Whole)
    return S.Unseen.HadObjects &&
           (S.Unseen.WasOwn || !IsInModule(Holder.object()->Global));
  return IsInModule(Whole) || isLengthOfContainer(Holder) ? S.Unseen.WasOwn
                                                          : S.Unseen.Ran;
}

void Presumer::presumeAsBefore(const Object &Block, const Value &Holder,
                               const Allocation &Known) {
  const Object *Last =
      Holder.Number.known() ? Store.lastBlockAt(Holder) : nullptr;
  if (Last && Last->Size && Last->CreatedIn &&
      Last->CreatedIn->Function == Known.SoleSetter &&
      followsFrom(Last->CreatedOn, S.PathCondition) && !mayBeSetUnseen(Holder))
    Block.Presumed = &Values.make(PresumedSize{*Last->Size, Last->Where});
}

void Presumer::presume(const Object &Block, const Allocation::Level &Known,
                       const Value &Holder,
                       llvm::function_ref<Int(Int)> ToBytes) {
  if (mayBeSetUnseen(Holder))
    return;
  llvm::SmallVector<Int, 2> Sizes = evaluate(Known, Holder, /*MustBeOld=*/true);
  for (Int &Size : Sizes) {
    noteDimensions(Size);
    Size = ToBytes(Size);
  }
  if (!Sizes.empty())
    Block.Presumed = &Values.make(
        PresumedSize{llvm::ArrayRef(Sizes).copy(Values.Arena), Known.Where});
}

void Presumer::presumeBlock(const Object &Block) {
  // A callee that is given a table fills its rows, and seldom replaces them. A
  // constant may well be a first capacity.
  if (const Value *Entry = Block.readAt(); Entry && Entry->Number == Int{})
    if (const Object *First = Store.firstRowOf(*Entry->object());
        First && First->Size->Symbolic) {
      Block.Presumed = &Values.make(PresumedSize{*First->Size, First->Where});
      return;
    }
  const Descent Way(Block);
  if (!Way.Name)
    return;
  const Allocation &Known = Allocated.of(*Way.Name);
  // Nothing tells how large the elements of a container are here.
  if (Known.IsContainer)
    return;
  if (Way.IsFirst.empty() && !S.Unseen.Ran) {
    Block.PresumedView = Known.View;
    Block.PresumedAt = Known.ViewedIn;
  }
  const Allocation::Level *Own = Way.levelOf(Known);
  if (!Own)
    return;
  presume(Block, *Own, *Way.Holder, std::identity());
  if (!Block.Presumed && Way.IsFirst.empty())
    presumeAsBefore(Block, *Way.Holder, Known);
}

void Presumer::presumeLength(const Object &Elements, Int Bytes) {
  const Symbol *Length =
      Bytes.terms().size() == 1 ? Bytes.terms()[0].Symbol : nullptr;
  if (!Length || !Length->ReadAt || !isLengthOfContainer(*Length->ReadAt))
    return;
  const Allocation &Known = Allocated.of(*nameOf(*Length->ReadAt));
  if (!Known.Levels.empty())
    presume(Elements, Known.Levels.front(), *Length->ReadAt, [&](Int Count) {
      return Values.Numbers.addMultiple({Bytes.Constant}, Count,
                                        Bytes.terms()[0].Times);
    });
}

void flow::presumeSize(const Object &Block, Allocations &Allocated,
                       const State &S, Memory &Store, Domain &Values) {
  Presumer Sizes{Allocated, S, Store, Values};
  if (const std::optional<Int> Bytes = Store.sizeOf(S, Block))
    Sizes.presumeLength(Block, *Bytes);
  else
    Sizes.presumeBlock(Block);
}

llvm::ArrayRef<PresumedSize>
flow::sizesFromEachSetter(const Object &Block, Allocations &Allocated,
                          const State &S, Memory &Store, Domain &Values) {
  const Descent Way(Block);
  // A library does not make room for an element that the length leaves out.
  if (!Way.Name || S.Unseen.WasOwn)
    return {};
  Presumer Sizes{Allocated, S, Store, Values};
  llvm::SmallVector<PresumedSize, 2> Found;
  for (const Allocation &Each : Allocated.ofEachSetter(*Way.Name))
    if (const Allocation::Level *Own = Way.levelOf(Each))
      Found.push_back({llvm::ArrayRef<Int>(Sizes.evaluate(*Own, *Way.Holder,
                                                          /*MustBeOld=*/false))
                           .copy(Values.Arena),
                       Own->Where});
  return llvm::ArrayRef(Found).copy(Values.Arena);
}
