#include "flow/summaries/PresumedSizes.h"
#include "flow/domain/Budgets.h"

using namespace mpitc;
using namespace mpitc::flow;

namespace {
struct Presumer {
  /// The unknown at the end of \p Way, unless the path has changed it.
  std::optional<Int> readAlong(const Route &Way, const Value &From);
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

std::optional<Int> Presumer::readAlong(const Route &Way, const Value &From) {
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
    if (!Read || Read->Address != Values.toInt(Place))
      return std::nullopt;
  }
  return Next.Number;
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
  llvm::SmallVector<Int, 2> Sizes;
  for (const Int Formula : Known.Sizes)
    if (const std::optional<Int> Size = Allocated.formulas().evaluate(
            Formula, [&](const Route &Way) { return readAlong(Way, Holder); },
            Values.Numbers)) {
      noteDimensions(*Size);
      Sizes.push_back(ToBytes(*Size));
    }
  if (!Sizes.empty())
    Block.Presumed = &Values.make(
        PresumedSize{llvm::ArrayRef(Sizes).copy(Values.Arena), Known.Where});
}

void Presumer::presumeBlock(const Object &Block) {
  // Whether each table on the way up to the slot is read at its start.
  llvm::SmallVector<bool, budget::TableLevels> IsFirst;
  const Value *Place = Block.readAt();
  for (; Place && !nameOf(*Place) && IsFirst.size() < budget::TableLevels;
       Place = Place->object()->readAt())
    IsFirst.push_back(Place->Number == Int{});
  const std::optional<SlotName> Holder = Place ? nameOf(*Place) : std::nullopt;
  if (!Holder)
    return;

  const Allocation &Known = Allocated.of(*Holder);
  // Nothing tells how large the elements of a container are here.
  if (Known.IsContainer)
    return;
  if (IsFirst.empty() && !S.Unseen.Ran) {
    Block.PresumedView = Known.View;
    Block.PresumedAt = Known.ViewedIn;
  }
  const llvm::ArrayRef<Allocation::Level> Levels = Known.Levels;
  if (IsFirst.size() >= Levels.size())
    return;
  for (const auto [First, Rows] :
       llvm::zip(llvm::reverse(IsFirst), Levels.drop_front()))
    if (!First && !Rows.IsEveryRow)
      return;
  presume(Block, Levels[IsFirst.size()], *Place, std::identity());
  if (!Block.Presumed && IsFirst.empty())
    presumeAsBefore(Block, *Place, Known);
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
