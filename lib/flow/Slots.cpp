#include "flow/Slots.h"

using namespace mpitc;
using namespace mpitc::flow;

SlotPlace Slots::placeOf(const Value &Pointer) {
  const Object *Into = Pointer.object();
  if (!Into)
    return {};
  if (Pointer.View && Pointer.View->isRecord()) {
    const layout::Leaf At = layout::leafAt(*Pointer.View, Pointer.ViewOffset);
    if (!At.Is || !mayHoldHandle(*At.Is))
      return {};
    Slot &Member =
        Members[{At.Record->Canonical, At.Member - At.Record->Fields.data()}];
    if (Pointer.Inexact)
      return {&Member};
    return {&Member, Pointer.ViewOffset - At.MemberBegin};
  }
  if (Into->Global && mayHoldHandle(Into->Declared->Type->withoutArrays()))
    return {&Globals[Into->Global], Pointer.Number.known()};
  return {};
}

void Slots::reset(const ir::Function &Root) {
  auto Reset = [&](Slot &S) {
    if (auto *Found = S.Stores.find(&Root); Found != S.Stores.end())
      Found->second.clear();
  };
  llvm::for_each(llvm::make_second_range(Globals), Reset);
  llvm::for_each(llvm::make_second_range(Members), Reset);
}

static bool sameStore(const Slot::Store &A, const Slot::Store &B) {
  const Datatype *X = A.Handle.datatype(), *Y = B.Handle.datatype();
  return A.Offset == B.Offset &&
         (X && Y ? typemap::sameStructure(*X->Map, *Y->Map) : X == Y);
}

std::vector<const Slot *> Slots::settle() {
  std::vector<const Slot *> Changed;
  auto Settle = [&](Slot &S) {
    std::vector<Slot::Store> All;
    for (const auto &OfRoot : llvm::make_second_range(S.Stores))
      llvm::append_range(All, OfRoot);
    auto HoldsType = [](const Slot::Store &Each) {
      return Each.Handle.datatype();
    };
    if (!llvm::equal(All, S.Settled, sameStore) &&
        (llvm::any_of(All, HoldsType) || llvm::any_of(S.Settled, HoldsType)))
      Changed.push_back(&S);
    S.Settled = std::move(All);
  };
  llvm::for_each(llvm::make_second_range(Globals), Settle);
  llvm::for_each(llvm::make_second_range(Members), Settle);
  return Changed;
}

llvm::SmallVector<Value, 2> Slots::candidates(SlotPlace Place) {
  llvm::SmallVector<Value, 2> Found;
  for (const Slot::Store &S : Place.In->Settled)
    if (!S.Offset || !Place.Offset || S.Offset == Place.Offset)
      Found.push_back(S.Handle);
  return Found;
}
