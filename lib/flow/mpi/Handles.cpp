#include "flow/mpi/Handles.h"
#include "flow/domain/Budgets.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace mpitc;
using namespace mpitc::flow;

Value HandleTracker::resolveHandle(const Value &Unknown, const State &S) {
  const Symbol *Handle =
      Unknown.Kind == Value::Form::Integer ? Unknown.Number.symbol() : nullptr;
  if (!Handle)
    return Unknown;
  if (const std::optional<int64_t> Fixed =
          rangeOf(Handle->Alone, S.PathCondition).single()) {
    // Code that has compared a handle with null and goes on to use it has
    // filled it in by means that we missed.
    const mpi::Predefined *Named = Domain::predefinedOf(*Fixed);
    return Named && Named->Means != mpi::Meaning::Null
               ? Value::handle(Types.predefined(*Named))
               : Unknown;
  }
  if (!Handle->ReadFrom)
    return Unknown;

  Log.Consulted.insert(Handle->ReadFrom);
  Stored.noteUse(*Handle->ReadFrom);
  const llvm::SmallVector<Value, 2> Candidates =
      Slots::candidates({Handle->ReadFrom, Handle->SlotOffset});
  const Datatype *Type = Types.summarise(Candidates, Values);
  if (!Type || !mayBe(*Handle, *Type, S))
    return Unknown;
  return asStored(Candidates.front(), *Type, *Handle->ReadFrom);
}

bool HandleTracker::mayBe(const Symbol &Handle, const Datatype &Type,
                          const State &S) {
  return admits(S.PathCondition, Handle.Alone,
                Values.toInt(Value::handle(Type)).Constant);
}

Value HandleTracker::asStored(Value Handle, const Datatype &Type,
                              const Slot &In) {
  Type.MayBeCommitted |= In.IsCommitted;
  Handle.Target = &Type;
  const ir::Literal *Named = Handle.SourceLiteral;
  Handle.Assumed = &Values.make(Assumption{Assumption::Form::HandleFromSlot,
                                           Type.Built ? Type.Built->Site->Where
                                           : Named    ? Named->Written
                                                      : ir::Span()});
  return Handle;
}

llvm::SmallVector<Value, 2> HandleTracker::alternatives(const Value &Unknown,
                                                        const State &S) {
  const Symbol *Handle =
      Unknown.Kind == Value::Form::Integer ? Unknown.Number.symbol() : nullptr;
  if (!Handle || !Handle->ReadFrom)
    return {};
  llvm::SmallVector<Value, 2> Found;
  for (const Value &Each :
       Slots::candidates({Handle->ReadFrom, Handle->SlotOffset})) {
    const Datatype *Type = Each.datatype();
    if (!Type || Type->HasAddresses)
      return {};
    if (mayBe(*Handle, *Type, S) && llvm::none_of(Found, [&](const Value &Old) {
          return typemap::sameStructure(*Old.datatype()->Map, *Type->Map);
        }))
      Found.push_back(asStored(Each, *Type, *Handle->ReadFrom));
    if (Found.size() > budget::StoredTypes)
      return {};
  }
  return Found;
}

void HandleTracker::noteStore(const Value &Pointer, const Value &Handle) {
  // A null handle or a number is never what a use means.
  if (Log.IsInitializing || Handle.known() ||
      (Handle.datatype() && Handle.datatype()->isNull()))
    return;
  const SlotPlace Place = Stored.placeOf(Pointer);
  if (!Place.In)
    return;
  if (const Symbol *Copied = Handle.Number.symbol();
      Copied && Copied->ReadFrom == Place.In &&
      (!Copied->SlotOffset || !Place.Offset ||
       Copied->SlotOffset == Place.Offset))
    return;
  Log.Stores.push_back(
      {Place.In,
       {Handle.Kind == Value::Form::Unset ? std::nullopt : Place.Offset,
        resolveHandle(Handle, {})}});
}

void HandleTracker::noteArray(const Value &Holder, const Value &Array,
                              const State &S) {
  const Object *Block = Array.object();
  // New storage of a container has no type yet.
  if (Block && Block->Kind == Object::Form::Storage && !Array.View &&
      !Block->Home && nameOf(Holder))
    Block->Home = &Values.make(Holder);
  if (!Block || !Array.View || !mayHoldHandle(*Array.View) || !nameOf(Holder))
    return;
  Slot *Into = Stored.arrayBehind(Holder);
  if (const Contents *Held = S.find(*Block);
      Block->Kind == Object::Form::Heap && !Block->Home && Held &&
      Held->isBlank())
    Block->Home = &Values.make(Holder);
  else if (slotAt(Array) != Into && !Log.IsInitializing)
    Log.Stores.push_back({Into});
}

void HandleTracker::noteCopy(const Value &To, const Value &From, Int Bytes,
                             const State &S) {
  if (!To.object() || !To.View)
    return;
  // The slot of a member, or of an array, is the same in each element.
  const int64_t End = std::min(
      To.View->Size,
      To.ViewOffset +
          std::clamp<int64_t>(Bytes.known().value_or(INT32_MAX), 0, INT32_MAX));
  for (int64_t At = To.ViewOffset, Steps = 0;
       At < End && Steps < budget::ArrayElements; ++Steps) {
    const layout::Leaf Member = layout::leafAt(*To.View, At);
    auto Moved = [&](Value Pointer) {
      Pointer.Number = Values.Numbers.add(Pointer.Number, {At - To.ViewOffset});
      Pointer.ViewOffset +=
          Pointer.View && Pointer.View->isRecord() ? At - To.ViewOffset : 0;
      return Pointer;
    };
    if (Member.Type && mayHoldHandle(*Member.Type) &&
        nameOf(Moved(To)) != nameOf(Moved(From)))
      noteStore(Moved(To), Bytes == Int{Member.Type->Size}
                               ? Store.load(S, From, *Member.Type)
                               : Value());
    At = std::max(Member.Type ? Member.MemberEnd : Member.End, At + 1);
  }
}

void HandleTracker::storeHandle(State &S, const Value &Pointer, int64_t Size,
                                const Value &Handle) {
  if (Handle.Kind != Value::Form::Unset)
    noteStore(Pointer, Handle);
  Store.store(S, Pointer, Size, Handle);
}

void HandleTracker::recordFates(const Activation &In, uint32_t CallStart,
                                std::optional<uint32_t> IterationStart,
                                State &S) {
  const bool InLoop = IterationStart.has_value();
  // An overwritten handle may come from an earlier iteration.
  auto IsDue = [&](const HandleState &H) {
    return H.Type->Id > IterationStart.value_or(CallStart) ||
           (InLoop && H.Overwritten && H.Type->Id > CallStart);
  };
  if (llvm::none_of(S.Handles, IsDue))
    return;

  llvm::SmallPtrSet<const Datatype *, 16> Held, InGlobals;
  for (const Value &V : S.Registers)
    Held.insert(V.datatype());
  for (const State::Entry &E : S.Objects)
    E.Holds->forEachValue([&](const Value &V) {
      Held.insert(V.datatype());
      if (E.Object->Global)
        InGlobals.insert(V.datatype());
    });
  // A type in a global is made once, and so are the parts that it is built on.
  // Outer types come later, so one pass backwards finds them all.
  llvm::SmallPtrSet<const Datatype *, 16> Needed;
  for (const HandleState &H : llvm::reverse(S.Handles))
    if (!H.FreedBy &&
        (InGlobals.contains(H.Type) || !H.Tracked || Needed.contains(H.Type) ||
         (Held.contains(H.Type) && (In.Depth > 0 || In.Function->IsMain))))
      H.Type->Built->forEachPart(
          [&](const Datatype &Part) { Needed.insert(&Part); });

  const bool EndsRoot = !InLoop && In.Depth == 0;
  const std::optional<int64_t> Returned =
      InLoop ? std::nullopt : S.Registers.front().known();
  const bool ReturnsError =
      !InLoop && S.Registers.front().Kind == Value::Form::Integer &&
      (Returned ? *Returned != 0
                : Values.Logic.truth(S.Registers.front().Number,
                                     S.PathCondition) == true);
  llvm::erase_if(S.Handles, [&](const HandleState &H) {
    using enum HandleFact::Fate;
    if (!IsDue(H))
      return false;
    const bool Lives = Held.contains(H.Type);
    const bool IsNeeded = Needed.contains(H.Type);
    if ((Lives || (IsNeeded && !InLoop) || (!H.Tracked && !H.FreedBy)) &&
        (!EndsRoot || In.Function->IsMain)) {
      if (!H.isOwned())
        Log.Facts.Handles.push_back(
            {H.Type, Fine, S.PathCondition, In.Function});
      return false;
    }
    const HandleFact::Fate Met = !H.isOwned() || Lives ? Fine
                                 : IsNeeded && !InLoop ? KeptForLife
                                 : H.Overwritten       ? Overwritten
                                                       : Lost;
    Log.Facts.Handles.push_back({H.Type, Met, S.PathCondition, In.Function,
                                 InLoop, H.IsPart, ReturnsError});
    return true;
  });
}
