#include "flow/Budgets.h"
#include "flow/Interpreter.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace mpitc;
using namespace mpitc::flow;

Value Interpreter::resolveHandle(const Value &Unknown, const State &S) {
  const Symbol *Handle =
      Unknown.Is == Value::Form::Integer ? Unknown.Number.symbol() : nullptr;
  if (!Handle)
    return Unknown;
  if (const std::optional<int64_t> Fixed =
          rangeOf(Handle->Alone, S.Taken).single()) {
    // Code that has compared a handle with null and goes on to use it has
    // filled it in by means that we missed.
    const mpi::Predefined *Named = Domain::predefinedOf(*Fixed);
    return Named && Named->Means != mpi::Meaning::Null
               ? Value::handle(Types.predefined(*Named))
               : Unknown;
  }
  if (!Handle->ReadFrom)
    return Unknown;

  Result.Consulted.insert(Handle->ReadFrom);
  const llvm::SmallVector<Value, 2> Stored =
      Slots::candidates({Handle->ReadFrom, Handle->SlotOffset});
  const Datatype *Type = Types.summarise(Stored, Values);
  if (!Type || !admits(S.Taken, Handle->Alone,
                       Values.toInt(Value::handle(*Type)).Constant))
    return Unknown;
  Type->MayBeCommitted |= Handle->ReadFrom->IsCommitted;
  Value Resolved = Stored.front();
  Resolved.Target = Type;
  return Resolved;
}

void Interpreter::noteStore(const Value &Pointer, const Value &Handle) {
  // A null handle or a number is never what a use means.
  if (Initializing || Handle.known() ||
      (Handle.datatype() && Handle.datatype()->isNull()))
    return;
  const SlotPlace Place = Shared.Stored.placeOf(Pointer);
  if (!Place.In)
    return;
  if (const Symbol *Copied = Handle.Number.symbol();
      Copied && Copied->ReadFrom == Place.In)
    return;
  Result.Stores.push_back(
      {Place.In,
       {Handle.Is == Value::Form::Unset ? std::nullopt : Place.Offset,
        resolveHandle(Handle, {})}});
}

void Interpreter::noteCopy(const Value &To, const Value &From, Int Bytes,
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
    if (Member.Is && mayHoldHandle(*Member.Is) &&
        nameOf(Moved(To)) != nameOf(Moved(From)))
      noteStore(Moved(To), Bytes == Int{Member.Is->Size}
                               ? Store.load(S, From, *Member.Is)
                               : Value());
    At = std::max(Member.Is ? Member.MemberEnd : Member.End, At + 1);
  }
}

void Interpreter::storeHandle(State &S, const Value &Pointer, int64_t Size,
                              const Value &Handle) {
  if (Handle.Is != Value::Form::Unset)
    noteStore(Pointer, Handle);
  Store.store(S, Pointer, Size, Handle);
}

void Interpreter::settleHandles(const Frame &F, uint32_t FirstId, State &S,
                                bool InLoop) {
  // An overwritten handle may come from an earlier iteration.
  auto IsDue = [&](const HandleState &H) {
    return H.Type->Id > FirstId ||
           (InLoop && H.Overwritten && H.Type->Id > F.FirstId);
  };
  if (llvm::none_of(S.Handles, IsDue))
    return;

  llvm::SmallPtrSet<const Datatype *, 16> Held, InGlobals;
  for (const Value &V : S.Registers)
    Held.insert(V.datatype());
  for (const State::Entry &E : S.Objects)
    E.Holds->forEachValue([&](const Value &V) {
      Held.insert(V.datatype());
      if (E.Of->Global)
        InGlobals.insert(V.datatype());
    });
  // A type in a global is made once, and so are the parts that it is built on.
  // Outer types come later, so one pass backwards finds them all.
  llvm::SmallPtrSet<const Datatype *, 16> Needed;
  for (const HandleState &H : llvm::reverse(S.Handles))
    if (!H.FreedBy &&
        (InGlobals.contains(H.Type) || !H.Tracked || Needed.contains(H.Type) ||
         (Held.contains(H.Type) && (F.Active.Depth > 0 || F.Function.IsMain))))
      H.Type->Built->forEachPart(
          [&](const Datatype &Part) { Needed.insert(&Part); });

  const bool EndsRoot = !InLoop && F.Active.Depth == 0;
  const std::optional<int64_t> Returned =
      InLoop ? std::nullopt : S.Registers.front().known();
  const bool ReturnsError =
      !InLoop && S.Registers.front().Is == Value::Form::Integer &&
      (Returned
           ? *Returned != 0
           : Values.Logic.truth(S.Registers.front().Number, S.Taken) == true);
  llvm::erase_if(S.Handles, [&](const HandleState &H) {
    using enum HandleFact::Fate;
    if (!IsDue(H))
      return false;
    const bool Lives = Held.contains(H.Type);
    const bool IsNeeded = Needed.contains(H.Type);
    if ((Lives || (IsNeeded && !InLoop) || (!H.Tracked && !H.FreedBy)) &&
        (!EndsRoot || F.Function.IsMain)) {
      if (!H.isOwned())
        Result.Facts.Handles.push_back({H.Type, Fine, S.Taken, &F.Function});
      return false;
    }
    const HandleFact::Fate Met = !H.isOwned() || Lives ? Fine
                                 : IsNeeded && !InLoop ? KeptForLife
                                 : H.Overwritten       ? Overwritten
                                                       : Lost;
    Result.Facts.Handles.push_back(
        {H.Type, Met, S.Taken, &F.Function, InLoop, H.IsPart, ReturnsError});
    return true;
  });
}
