#include "flow/memory/Memory.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

using namespace mpitc;
using namespace mpitc::flow;

/// Offsets and sizes stay below this, so that their sums cannot overflow.
static constexpr int64_t Far = int64_t(1) << 60;

static std::optional<int64_t> near(std::optional<int64_t> Number) {
  return Number && -Far < *Number && *Number < Far ? Number : std::nullopt;
}

static bool isConstant(const Object &O) {
  return O.Global && O.Global->IsConstant;
}

/// By name, as each spelling of a record has a layout of its own.
static Field fieldOf(const layout::Type &Record, int64_t Offset) {
  const layout::Leaf At = layout::leafAt(Record, Offset);
  const SlotName Name = At.Type ? nameOf(At) : SlotName();
  return {nullptr,
          llvm::xxh3_64bits(llvm::StringRef(Name.Class)) + Name.Member};
}

static Field fieldOf(const Value &Pointer) {
  if (Pointer.View && Pointer.View->isRecord())
    return fieldOf(*Pointer.View, Pointer.ViewOffset);
  return {Pointer.Target, Pointer.Number.Constant};
}

Memory::ContentsRef Memory::contents(const State &S, const Object &O) {
  if (auto Found = State::position(S, O);
      Found != S.Objects.end() && Found->Object == &O)
    return Found->Holds;
  if (O.Kind == Object::Form::Local) {
    if (!Blank)
      Blank = new Contents;
    return Blank;
  }
  if (O.Global && (isConstant(O) || S.Epoch == State::Pristine))
    if (ContentsRef Known = Initial(O))
      return Known;
  const Int Epoch{isConstant(O) ? State::Pristine : S.Epoch};
  if (!UnknownNow || UnknownNow->Background.Number != Epoch) {
    UnknownNow = new Contents;
    UnknownNow->Background = {.Kind = Value::Form::Bytes, .Number = Epoch};
    UnknownNow->Exposed = true;
  }
  return UnknownNow;
}

Contents &Memory::edit(State &S, const Object &O) {
  auto Entry = State::position(S, O);
  if (Entry == S.Objects.end() || Entry->Object != &O)
    Entry = S.Objects.insert(Entry, {&O, contents(S, O)});
  if (Entry->Holds.useCount() > 1)
    Entry->Holds = new Contents(*Entry->Holds);
  return *Entry->Holds;
}

std::optional<Int> Memory::sizeOf(const State &S, const Object &O) {
  if (const Contents *Held = S.find(O); Held && Held->Size)
    return Held->Size;
  return O.Size || O.IsResized ? O.Size : O.SoleSize;
}

void Memory::resize(State &S, const Object &Storage, Int Bytes) {
  if (const Contents *Held = S.find(Storage);
      (Held && Held->Size ? Held->Size : Storage.Size) == Bytes)
    return;
  edit(S, Storage).Size = Bytes;
  noteDimensions(Bytes);
  if (Storage.Kind != Object::Form::Foreign)
    return;
  Storage.IsResized |= Storage.SoleSize && Storage.SoleSize != Bytes;
  Storage.SoleSize = Bytes;
}

Value Memory::unknownAt(const Value &Pointer, int64_t Epoch,
                        const layout::Type &Type, const Object *Row) {
  const Object &O = *Pointer.object();
  const bool IsPointer = Type.Kind == layout::Kind::Pointer;
  Value *&Entry =
      Unknowns[{&O, Epoch, Pointer.Number.Constant, Pointer.Number.Symbolic,
                IsPointer ? 0 : Type.Size}];
  if (Entry)
    return *Entry;
  Value &Known = *(Entry = new (UnknownValues) Value);
  if (IsPointer && Row)
    return Known = Value::pointer(Values.newObjectLike(*Row));
  const bool IsInput =
      O.Kind == Object::Form::Foreign && O.Address.origin() == Origin::Input;
  Known = Values.unknown(&Type, IsInput && Type.Kind != layout::Kind::Datatype
                                    ? Origin::Input
                                    : Domain::originOfBytes(Epoch));
  if (IsPointer)
    Known.object()->DeliveredBy = Values.sourceOfBytes(Epoch);
  const Symbol &Read = *Values.toInt(Known).symbol();
  Read.ReadAt = &Values.make(Pointer);
  Read.ReadSize = Type.Size;
  Read.Address = Values.toInt(Pointer);
  Read.Source = fieldOf(Pointer);
  Read.DeliveredBy = Values.sourceOfBytes(Epoch);
  Read.WrittenAt = Values.Numbers.lastWrite(Read.Source);
  if (mayHoldHandle(Type) && !(IsInput && Type.isFortran())) {
    const SlotPlace Place = Stored.placeOf(Pointer);
    Read.ReadFrom = Place.In;
    Read.SlotOffset = Place.Offset;
  }
  // Two tests of the rank must agree, whatever was called between them.
  if (const std::optional<SlotName> Name = Type.Kind == layout::Kind::Signed &&
                                                   !Stored.Ranks.empty() &&
                                                   !Read.DeliveredBy
                                               ? nameOf(Pointer)
                                               : std::nullopt;
      Name && Stored.Ranks.contains(*Name))
    Known = *FirstRanks
                 .try_emplace(
                     Values.Numbers.ignoringUnseenWrites(Read.value()).Symbolic,
                     &Known)
                 .first->second;
  return Known;
}

Value Memory::load(const State &S, const Value &Pointer,
                   const layout::Type &Type) {
  const Object *O = Pointer.object();
  if (!O || !Type.hasSize())
    return Values.unknown(&Type);
  const ContentsRef Held = contents(S, *O);
  const Value *Found = nullptr;
  if (Held->Volatile)
    Found = nullptr;
  else if (const std::optional<int64_t> Offset = near(Pointer.Number.known()))
    Found = Held->read(*Offset, Type.Size);
  else if (Held->Floating && Held->Floating->Size == Type.Size &&
           Pointer.Number == Int{Held->Floating->Offset, Held->FloatingShift})
    Found = &Held->Floating->Holds;
  else if (Held->Cells.empty() && Held->Background.Kind != Value::Form::Unset)
    Found = &Held->Background;

  if (!Found)
    return unknownAt(Pointer, Values.newId(), Type, Held->Row);
  if (Found->Kind == Value::Form::Bytes)
    return unknownAt(Pointer, Found->Number.Constant, Type, Held->Row);
  if (Found->Kind == Value::Form::Zeros)
    return Value::integer({});
  if (Found->Kind == Value::Form::Integer && Type.Kind == layout::Kind::Pointer)
    return Values.toPointer(*Found);
  return *Found;
}

void Memory::escape(State &S, const Value &V, bool IsHandedOver) {
  llvm::SmallVector<Value, 4> Pending{V};
  while (!Pending.empty()) {
    const Value Next = Pending.pop_back_val();
    if (HandleState *Handle = S.find(Next.datatype()))
      Handle->release(IsHandedOver);
    const Object *O = Next.object();
    if (!O || O->Kind == Object::Form::Foreign || isConstant(*O) ||
        contents(S, *O)->Volatile)
      continue;
    Contents &Held = edit(S, *O);
    Held.forEachValue([&](const Value &Inner) { Pending.push_back(Inner); });
    Held.clear(Values.newBytes());
    Held.Volatile = true;
  }
}

void Memory::dropFloating(State &S, const Object &O) {
  const Contents *Held = S.find(O);
  if (!Held || !Held->Floating)
    return;
  const Value Dropped = Held->Floating->Holds;
  edit(S, O).Floating.reset();
  escape(S, Dropped);
}

void Memory::forgetRange(State &S, const Object &O, int64_t Offset,
                         int64_t Size) {
  dropFloating(S, O);
  Contents &Held = edit(S, O);
  llvm::SmallVector<Value, 4> Gone;
  for (const Cell &C : Held.overlapping(Offset, Size))
    if (C.Holds.object() || C.Holds.datatype())
      Gone.push_back(C.Holds);
  const Value Unknown = Values.newBytes();
  if (Offset == -Far)
    Held.clear(Unknown);
  else
    Held.write({Offset, Size, Unknown}, Unknown);
  // The write may have missed them, and then they are still there.
  for (const Value &V : Gone)
    escape(S, V);
}

void Memory::forgetMember(State &S, const Value &Pointer) {
  const Object *O = Pointer.object();
  if (!O || isConstant(*O))
    return;
  Values.Numbers.noteWrite(fieldOf(Pointer));
  if (Pointer.View && Pointer.View->isRecord() &&
      near(Pointer.Number.Constant) &&
      (Pointer.Inexact || !Pointer.Number.Symbolic)) {
    const layout::Leaf At = layout::leafAt(*Pointer.View, Pointer.ViewOffset);
    // With an index that is not constant, only a declared record is sure to
    // begin where its object does.
    const bool AtStart =
        O->Declared ? layout::sameType(*O->Declared->Type, *Pointer.View)
                    : Pointer.Number.Constant == Pointer.ViewOffset;
    if (At.Type && near(At.MemberEnd) && (AtStart || !Pointer.Inexact)) {
      const int64_t Record =
          Pointer.Inexact ? 0 : Pointer.Number.Constant - Pointer.ViewOffset;
      return forgetRange(S, *O, Record + At.MemberBegin,
                         At.MemberEnd - At.MemberBegin);
    }
  }
  forgetRange(S, *O, -Far, 2 * Far);
}

void Memory::forgetElement(State &S, const Value &Pointer) {
  const int64_t Lowest =
      Values.Logic.range(Pointer.Number, S.PathCondition).Low;
  if (Lowest <= 0 || Lowest >= Far ||
      (Pointer.View && Pointer.View->isRecord()))
    return forgetMember(S, Pointer);
  const Object &O = *Pointer.object();
  forgetRange(S, O, Lowest, Far);
  // The later rows of a table often point into the block of its first, and a
  // loop that frees handles reaches it at an unknown index.
  const ContentsRef Kept = contents(S, O);
  for (const Cell &C : Kept->Cells)
    escape(S, C.Holds);
}

bool Memory::holds(const State &S, const Datatype &Type) {
  bool Found = false;
  for (const State::Entry &E : S.Objects)
    E.Holds->forEachValue([&](const Value &V) { Found |= V.Target == &Type; });
  return Found;
}

const Object *flow::blockAt(const Value &Pointer) {
  return Pointer.Number.Symbolic ? nullptr : blockOfRow(Pointer);
}

const Object *flow::blockOfRow(const Value &Pointer) {
  const Object *Block = Pointer.object();
  const Int Offset = Pointer.Number;
  return Block && Block->Size && !Block->Declared && Offset.Constant == 0 &&
                 (!Offset.Symbolic || Offset.origin() == Origin::Widened) &&
                 llvm::all_of(Offset.terms(),
                              [](const Term &T) { return T.Times > 0; })
             ? Block
             : nullptr;
}

void Memory::noteRow(const State &S, const Value &Place, const Value &Row) {
  const Object &Table = *Place.object();
  if (Table.Kind != Object::Form::Heap || !Place.View ||
      Place.View->Kind != layout::Kind::Pointer ||
      Table.Size == Int{Place.View->Size} || Row.known() == 0 ||
      Values.Logic.range(Place.Number, S.PathCondition).Low > 0)
    return;
  const Object *Block = blockOfRow(Row);
  const Object *&First = FirstRows.try_emplace(&Table, Block).first->second;
  if (First && (!Block || Block->Size != First->Size))
    First = nullptr;
}

void Memory::noteRank(const Value &Place, const Value &Number) {
  const Symbol *Rank = Number.Number.symbol();
  const std::optional<SlotName> Name =
      Rank && Rank->Kind == Symbol::Form::Rank ? nameOf(Place) : std::nullopt;
  if (!Name || !Stored.Ranks.contains(*Name) ||
      SoleRanks.try_emplace(*Name, Rank).first->second != Rank)
    return;
  const Int Held = Values.Numbers.heldAt(
      Values.toInt(Place), Values.Numbers.lastWrite(fieldOf(Place)));
  FirstRanks[Held.Symbolic] = &Values.make(Number);
}

/// What Contents::Row becomes when \p V is stored.
static const Object *rowAfter(const Contents &Held, const Value &V) {
  const Object *Block = V.object();
  return Block && Block->Kind == Object::Form::Heap && Block->Size &&
                 V.Number == Int{} &&
                 (Held.Row ? Held.Row->Size == Block->Size : Held.isBlank())
             ? Block
             : nullptr;
}

void Memory::store(State &S, const Value &Pointer, int64_t Size,
                   const Value &V) {
  const Object *O = Pointer.object();
  if (!O || !near(Size) || Size <= 0)
    return escape(S, V);
  Values.Numbers.noteWrite(fieldOf(Pointer));
  noteRow(S, Pointer, V);
  noteRank(Pointer, V);
  if (const Contents *Held = S.find(*O); Held && Held->Volatile)
    return escape(S, V);

  const Object *Row = V.object() ? rowAfter(*contents(S, *O), V) : nullptr;
  const std::optional<int64_t> Offset = near(Pointer.Number.known());
  if (!Offset) {
    // Freeing the handle that was just put at this index loses nothing.
    if (const Contents *Held = S.find(*O);
        Held && Held->Floating &&
        Pointer.Number == Int{Held->Floating->Offset, Held->FloatingShift})
      edit(S, *O).Floating.reset();
    forgetElement(S, Pointer);
    Contents &Held = edit(S, *O);
    Held.Floating = Cell{Pointer.Number.Constant, Size, V};
    Held.FloatingShift = Pointer.Number.Symbolic;
    Held.Row = Row;
    return;
  }

  if (O->Global && V.object())
    LastBlocks[{O, *Offset}] = V.Number == Int{} ? V.object() : nullptr;
  dropFloating(S, *O);
  Contents &Held = edit(S, *O);
  const Value *Old = Held.read(*Offset, Size);
  HandleState *Replaced = Old ? S.find(Old->datatype()) : nullptr;
  Held.write({*Offset, Size, V}, Old ? V : Values.newBytes());
  Held.Row = Row;
  // An entry of a map is mostly set only where a test finds it missing.
  if (Replaced && !findSymbol(O->Address, Symbol::Form::Address))
    Replaced->release(/*IsHandedOver=*/false);
  if (Replaced && Replaced->isOwned())
    Replaced->Overwritten = !holds(S, *Replaced->Type);
  if (HandleState *Kept = S.find(V.datatype()))
    Kept->Overwritten = false;
}

void Memory::fill(State &S, const Value &Pointer, std::optional<Int> Size,
                  const Value &Stretch) {
  const Object *O = Pointer.object();
  if (!O || isConstant(*O) || (Size && *Size == Int{}))
    return;
  Values.Numbers.noteWrite(fieldOf(Pointer));
  if (Pointer.View && Pointer.View->isRecord() && Size &&
      Size->known() >= Pointer.View->Size)
    for (const layout::Field &Member : Pointer.View->Fields)
      Values.Numbers.noteWrite(fieldOf(*Pointer.View, Member.Offset));
  if (Size && Pointer.Number == Int{} && Size == sizeOf(S, *O) &&
      !contents(S, *O)->Volatile)
    return edit(S, *O).clear(Stretch);
  const std::optional<int64_t> Offset = near(Pointer.Number.known());
  if (Offset && Size && near(Size->known()))
    return store(S, Pointer, Size->Constant, Stretch);
  const bool InArray =
      Pointer.View && Pointer.View->isRecord() && Pointer.ViewOffset > 0 &&
      layout::leafAt(*Pointer.View, Pointer.ViewOffset).InArray;
  if (InArray || Pointer.Inexact)
    forgetMember(S, Pointer);
  else if (Offset > 0)
    forgetRange(S, *O, *Offset, Far);
  else
    forgetRange(S, *O, -Far, 2 * Far);
}

static bool isLiteral(const Value &Text) {
  const Symbol *At = Text.object() ? Text.object()->Address.symbol() : nullptr;
  return At && At->Kind == Symbol::Form::Text && Text.Number == Int{};
}

const Object *Memory::literalAt(const State &S, const Value &Text) {
  if (isLiteral(Text))
    return Text.object();
  const Contents *Held = Text.object() ? S.find(*Text.object()) : nullptr;
  if (!Held || Held->Cells.empty() || Text.Number != Int{})
    return nullptr;
  const Cell &First = Held->Cells.front();
  return Text.object()->Kind == Object::Form::Storage && First.Offset == 0 &&
                 Held->Size == Int{First.Size + 1} && isLiteral(First.Holds)
             ? First.Holds.object()
             : nullptr;
}

void Memory::copy(State &S, const Value &To, const Value &From, Int Size) {
  const Object *Source = From.object();
  // A string remembers its literal, as one value that covers its characters.
  if (isLiteral(From) && To.object() &&
      To.object()->Kind == Object::Form::Storage && Size.known() > 1)
    return store(S, To, Size.Constant, From);
  const ContentsRef Held = Source ? contents(S, *Source) : nullptr;
  const std::optional<int64_t> Begin = near(From.Number.known());
  if (!Held || !Begin || !near(Size.known()) || !near(To.Number.known()) ||
      !To.object()) {
    fill(S, To, Size, Values.newBytes());
    if (Held)
      Held->forEachValue([&](const Value &V) { escape(S, V); });
    return;
  }

  // Unknown bytes are known by their place, so a copy of them is new bytes.
  auto Moved = [&](const Value &V) {
    return V.Kind == Value::Form::Bytes ? Values.newBytes() : V;
  };
  // A record's floating-point members are never written here, so that a copy of
  // unset bytes may well be set.
  fill(S, To, Size,
       Held->Background.Kind == Value::Form::Zeros ? Held->Background
                                                   : Values.newBytes());
  const int64_t End = *Begin + Size.Constant;
  for (const Cell &C : Held->overlapping(*Begin, Size.Constant)) {
    const int64_t First = std::max(C.Offset, *Begin);
    const int64_t Bytes = std::min(C.end(), End) - First;
    store(S,
          Value::pointer(*To.object(), {To.Number.Constant + First - *Begin}),
          Bytes,
          Bytes == C.Size || isStretch(C.Holds) ? Moved(C.Holds)
                                                : Values.newBytes());
  }
  if (Held->Floating)
    escape(S, Held->Floating->Holds);
}

void Memory::exposeAll(State &S, llvm::SmallVectorImpl<Value> &Pending,
                       bool IsHandedOver) {
  llvm::SmallPtrSet<const Object *, 16> Seen;
  // Unknown bytes are known by their place, so objects can share them.
  ContentsRef Unknown;
  while (!Pending.empty()) {
    const Value Next = Pending.pop_back_val();
    if (HandleState *Handle = S.find(Next.datatype()))
      Handle->release(IsHandedOver);
    const Object *O = Next.object();
    if (!O || isConstant(*O) || !Seen.insert(O).second)
      continue;
    const auto Entry = State::position(S, *O);
    const bool HasEntry = Entry != S.Objects.end() && Entry->Object == O;
    const ContentsRef Old = HasEntry ? Entry->Holds : contents(S, *O);
    Old->forEachValue([&](const Value &V) {
      if (V.Target)
        Pending.push_back(V);
    });
    if (!Unknown) {
      Unknown = new Contents;
      Unknown->Background = Values.newBytes();
      Unknown->Exposed = true;
    }
    ContentsRef New = Unknown;
    if (const bool IsLocal = O->Kind == Object::Form::Local;
        Old->Volatile || (IsLocal && Old->Size)) {
      New = new Contents(*Unknown);
      New->Volatile = Old->Volatile;
      New->Size = IsLocal ? Old->Size : std::nullopt;
    }
    if (HasEntry)
      Entry->Holds = std::move(New);
    else
      S.Objects.insert(Entry, {O, std::move(New)});
  }
}

void Memory::expose(State &S, const Value &V, bool Writes) {
  if (!V.object() && !V.datatype())
    return;
  // Whoever gets memory that holds nothing yet is to fill it, `const` or not.
  if (V.object() && !Writes) {
    const ContentsRef Held = contents(S, *V.object());
    const Value *First = Held->read(V.Number.known().value_or(0), 1);
    Writes = First && First->Kind == Value::Form::Unset;
  }
  if (Writes)
    Values.Numbers.noteWrite(fieldOf(V));
  llvm::SmallVector<Value, 8> Pending;
  if (Writes || !V.object())
    Pending.push_back(V);
  else if (const Contents *Held = S.find(*V.object()))
    Held->forEachValue([&](const Value &Inner) { Pending.push_back(Inner); });
  exposeAll(S, Pending);
}

void Memory::forgetShared(State &S) {
  llvm::SmallVector<Value, 8> Pending;
  llvm::erase_if(S.Objects, [&](const State::Entry &E) {
    const bool IsLocal = E.Object->Kind == Object::Form::Local;
    if (!E.Holds->Exposed && E.Object->Kind != Object::Form::Global)
      return false;
    if (IsLocal || E.Holds->Volatile) {
      Pending.push_back(Value::pointer(*E.Object));
      return false;
    }
    // Other units may name a global. If they commit a member, its slot tells.
    E.Holds->forEachValue([&](const Value &V) {
      if (E.Object->Global && V.datatype())
        V.datatype()->MayBeCommitted = true;
      if (V.Target)
        Pending.push_back(V);
    });
    return true;
  });
  S.Epoch = Values.newId();
  // An object without an entry is unknown and exposed already.
  llvm::erase_if(Pending, [&](const Value &V) {
    return V.object() && V.object()->Kind != Object::Form::Local &&
           !S.find(*V.object());
  });
  exposeAll(S, Pending, /*IsHandedOver=*/false);
}

void Memory::forgetAll(State &S, uint32_t FirstId,
                       llvm::ArrayRef<const Object *> Given) {
  llvm::SmallVector<Value, 8> Pending;
  for (const State::Entry &E : S.Objects)
    if (E.Object->Kind != Object::Form::Local || !E.Object->Declared ||
        E.Object->Id >= FirstId)
      Pending.push_back(Value::pointer(*E.Object));
  // A variable that holds nothing yet has no entry.
  for (const Object *Each : Given)
    Pending.push_back(Value::pointer(*Each));
  exposeAll(S, Pending);
  forgetShared(S);
  for (HandleState &Handle : S.Handles) {
    Handle.release(/*IsHandedOver=*/true);
    Handle.FreedBy = nullptr;
  }
}
