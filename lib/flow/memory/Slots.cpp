#include "flow/memory/Slots.h"
#include "flow/domain/Facts.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/xxhash.h"

using namespace mpitc;
using namespace mpitc::flow;

SlotName flow::nameOf(const layout::Leaf &Member) {
  // Programs in one tree often give one tag to records with other members.
  const llvm::StringRef Name = Member.Member->Name;
  return {.Class = Member.Record->Canonical,
          .Member = Name.empty()
                        ? size_t(Member.Member - Member.Record->Fields.data())
                        : llvm::xxh3_64bits(Name)};
}

std::optional<SlotName> flow::nameOf(const Value &Pointer) {
  if (!Pointer.object())
    return std::nullopt;
  if (Pointer.View && Pointer.View->isRecord()) {
    const layout::Leaf At = layout::leafAt(*Pointer.View, Pointer.ViewOffset);
    return At.Type ? std::optional(nameOf(At)) : std::nullopt;
  }
  if (const ir::Global *Whole = Pointer.object()->Global)
    return SlotName{Whole};
  return std::nullopt;
}

bool flow::isLengthOfContainer(const Value &Place) {
  if (!Place.View || !nameOf(Place))
    return false;
  const layout::Leaf At = layout::leafAt(*Place.View, Place.ViewOffset);
  return At.Type && At.Type->Kind == layout::Kind::Owner &&
         !At.Type->isFortran() && Place.ViewOffset > At.Begin;
}

SlotPlace Slots::placeOf(Value Pointer) {
  const Object *Into = Pointer.object();
  if (!Into)
    return {};
  // Each procedure has its own names for the parts of a COMMON block.
  if (const std::optional<int64_t> Offset = Pointer.Number.known();
      Into->Global && Into->Global->IsCommon && Pointer.View &&
      Pointer.View->isRecord() &&
      Pointer.View->Name == Into->Declared->Type->Name) {
    Pointer.View = Into->Declared->Type;
    if (Offset && *Offset >= 0 && *Offset < Pointer.View->Size) {
      Pointer.ViewOffset = int32_t(*Offset);
      Pointer.Inexact = false;
    }
  }
  if (Pointer.View && Pointer.View->isRecord()) {
    const layout::Leaf At = layout::leafAt(*Pointer.View, Pointer.ViewOffset);
    if (!At.Type || !mayHoldHandle(*At.Type))
      return {};
    Slot &Member = named(nameOf(At));
    if (Pointer.Inexact)
      return {&Member};
    return {&Member, Pointer.ViewOffset - At.MemberBegin};
  }
  if (Into->Global && mayHoldHandle(Into->Declared->Type->withoutArrays()))
    return {&named({Into->Global}), Pointer.Number.known()};
  const Value *Holder = Into->Home ? Into->Home : Into->readAt();
  if (Holder && Pointer.View && mayHoldHandle(*Pointer.View))
    return {arrayBehind(*Holder), Pointer.Number.known()};
  return {};
}

Slot *Slots::arrayBehind(const Value &Holder) {
  std::optional<SlotName> Name = nameOf(Holder);
  if (!Name)
    return nullptr;
  Name->IsPointee = true;
  return &named(*Name);
}

Slot &Slots::named(const SlotName &Name) {
  return All.try_emplace(Name, Name).first->second;
}

void Slots::noteUse(const Slot &Used) {
  if (!Seen.contains(&Used))
    Seen[&Used] = Used.fingerprint();
}

uint64_t Slot::fingerprint() const {
  llvm::SmallSetVector<const Datatype *, 8> Types;
  llvm::hash_code Hash = llvm::hash_value(IsCommitted);
  for (const Store &Each : Published) {
    const Datatype *Type = Each.Handle.datatype();
    Hash = llvm::hash_combine(Hash, Each.Offset, Type != nullptr, Each.Origin);
    if (Type)
      Types.insert(Type);
  }
  // Most integers of a Fortran program have such a slot, which tells nothing.
  if (Types.empty())
    return IsCommitted;
  // Its users leave marks on a type.
  for (size_t Next = 0; Next < Types.size(); ++Next)
    if (const Datatype &Type = *Types[Next]; Type.Built) {
      Hash = llvm::hash_combine(Hash, Type.MayBeCommitted, Type.IsExtentProbed);
      Type.Built->forEachPart(
          [&](const Datatype &Part) { Types.insert(&Part); });
    }
  return Hash;
}

void Slots::reset(const ir::Function &Root) {
  for (Slot &S : llvm::make_second_range(All))
    if (auto *Found = S.Stores.find(&Root); Found != S.Stores.end())
      Found->second.clear();
}

static bool sameStore(const Slot::Store &A, const Slot::Store &B) {
  const Datatype *X = A.Handle.datatype(), *Y = B.Handle.datatype();
  return A.Offset == B.Offset &&
         (X && Y ? typemap::sameStructure(*X->Map, *Y->Map) : X == Y);
}

/// The different ones among \p All. None if every use would meet an unknown
/// handle, and so learn nothing.
static llvm::SmallVector<Slot::Store, 4>
tellingStores(llvm::ArrayRef<Slot::Store> All) {
  llvm::SmallVector<Slot::Store, 4> Different;
  for (const Slot::Store &Each : All)
    if (llvm::none_of(Different, std::bind_front(sameStore, Each)))
      Different.push_back(Each);
  auto Tells = [&](const Slot::Store &Known) {
    return Known.Handle.datatype() &&
           llvm::none_of(Different, [&](const Slot::Store &Other) {
             return !Other.Handle.datatype() &&
                    (!Other.Offset || Other.Offset == Known.Offset);
           });
  };
  if (llvm::none_of(Different, Tells))
    Different.clear();
  return Different;
}

std::vector<const Slot *> Slots::publishStores() {
  std::vector<const Slot *> Changed;
  for (Slot &S : llvm::make_second_range(All)) {
    std::vector<Slot::Store> Now;
    for (const auto &OfRoot : llvm::make_second_range(S.Stores))
      llvm::append_range(Now, OfRoot);
    if (!std::ranges::is_permutation(tellingStores(Now),
                                     tellingStores(S.Published), sameStore))
      Changed.push_back(&S);
    S.Published = std::move(Now);
  }
  return Changed;
}

llvm::SmallVector<Value, 2> Slots::candidates(SlotPlace Place) {
  llvm::SmallVector<Value, 2> Found;
  for (const Slot::Store &S : Place.In->Published)
    if (!S.Offset || !Place.Offset || S.Offset == Place.Offset)
      Found.push_back(S.Handle);
  return Found;
}
