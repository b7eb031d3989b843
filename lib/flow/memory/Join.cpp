#include "flow/memory/Join.h"
#include "flow/domain/Budgets.h"

using namespace mpitc;
using namespace mpitc::flow;

/// Whether a path is worth keeping for the sake of this value.
static bool isStructure(const Value &V) {
  if (const Datatype *Type = V.datatype())
    return !Type->isNull();
  return V.operation() || V.function() || V.Kind == Value::Form::Special;
}

static bool sameView(const Value &A, const Value &B) {
  return A.ViewOffset == B.ViewOffset && A.Inexact == B.Inexact &&
         (A.View && B.View ? layout::sameType(*A.View, *B.View)
                           : A.View == B.View);
}

/// Whether \p V is a pointer or a length from globals and members, whose
/// setters may tell how the two are related.
static bool isKept(const Value &V) {
  auto IsInSlot = [](const Value *Place) { return Place && nameOf(*Place); };
  if (V.object())
    return IsInSlot(V.object()->readAt());
  return V.Kind == Value::Form::Integer &&
         llvm::all_of(allFactors(V.Number), [&](const Symbol *Factor) {
           return IsInSlot(Factor->ReadAt) ||
                  Factor->Alone.From == Origin::Parameter;
         });
}

static Difference differenceOfRegisters(const Value &A, const Value &B) {
  if (A.equals(B))
    return A.object() && !sameView(A, B) ? Difference::Structure
                                         : Difference::None;
  if (isStructure(A) || isStructure(B))
    return Difference::Structure;
  auto IsConcrete = [](const Value &V) {
    return V.object() && V.object()->Kind != Object::Form::Foreign;
  };
  if (A.Target != B.Target &&
      (IsConcrete(A) || IsConcrete(B) || !sameView(A, B)))
    return Difference::Structure;
  return A.known() || B.known() || (isKept(A) && isKept(B))
             ? Difference::Numbers
             : Difference::None;
}

/// How the cells of \p A differ from the same bytes of \p B, which may be null.
static Difference differenceOfCells(const Object &O, const Contents &A,
                                    const Contents *B) {
  Difference Worst = Difference::None;
  for (const Cell &C : A.Cells) {
    const Value *Other = B ? B->read(C.Offset, C.Size) : nullptr;
    if (Other && Other->equals(C.Holds))
      continue;
    if (isStructure(C.Holds))
      return Difference::Structure;
    auto IsJoined = [](const Value &V) {
      return V.object() && V.object()->MayBe;
    };
    if (!Other || O.Kind == Object::Form::Foreign || IsJoined(C.Holds) ||
        IsJoined(*Other))
      continue;
    if (C.Holds.object() && Other->object() && C.Holds.Target != Other->Target)
      Worst = std::max(Worst, std::min(Difference::Numbers,
                                       differenceOfRegisters(C.Holds, *Other)));
    else if (C.Holds.known() && Other->Kind == Value::Form::Integer &&
             (Other->known() ||
              findSymbol(Other->Number, Symbol::Form::Address)))
      Worst = Difference::Numbers;
  }
  return Worst;
}

/// Whether the path of \p Own has sized a container that is empty on the other,
/// or has just been chosen by the rank, as a root's is before a gather.
static bool sizesByItself(const State &Own, const State::Entry &Ours,
                          const Contents *Theirs) {
  const std::optional<Int> Size = Ours.Holds->Size,
                           Other = Theirs ? Theirs->Size : std::nullopt;
  if (!Size || !Size->Symbolic || Size == Other ||
      Ours.Object->Kind == Object::Form::Local)
    return false;
  return (Ours.Object->Kind == Object::Form::Storage &&
          Other.value_or(Int{}) == Int{}) ||
         (Own.PathCondition && Own.PathCondition->isChoice() &&
          Own.PathCondition->Subject->From == Origin::Ranks);
}

static Difference oneWayDifference(const State &A, const State &B) {
  for (const HandleState &H : A.Handles) {
    const auto *Other = llvm::find_if(
        B.Handles, [&](const HandleState &X) { return X.Type == H.Type; });
    if (Other == B.Handles.end()
            ? H.isOwned()
            : !H.FreedBy != !Other->FreedBy ||
                  (!H.FreedBy && H.Committed == Commitment::No &&
                   Other->Committed == Commitment::Yes))
      return Difference::Structure;
  }
  Difference Worst = Difference::None;
  llvm::ArrayRef<State::Entry> Rest = B.Objects;
  for (const State::Entry &E : A.Objects) {
    while (!Rest.empty() && Rest[0].Object != E.Object &&
           Rest[0].Object->Id < E.Object->Id)
      Rest = Rest.drop_front();
    const Contents *Other = nullptr;
    if (!Rest.empty() && Rest[0].Object == E.Object)
      Other = std::exchange(Rest, Rest.drop_front()).front().Holds.get();
    if (Other == E.Holds.get())
      continue;
    Worst = std::max(Worst, differenceOfCells(*E.Object, *E.Holds, Other));
    if (sizesByItself(A, E, Other))
      Worst = std::max(Worst, Difference::Numbers);
    if (Worst == Difference::Structure)
      break;
  }
  return Worst;
}

Difference flow::difference(const State &A, const State &B,
                            const llvm::BitVector &Visible) {
  if (!A.Finalized != !B.Finalized)
    return Difference::Structure;
  Difference Worst = Difference::None;
  for (size_t R = Visible.find_first(); R < A.Registers.size();
       R = Visible.find_next(R))
    Worst =
        std::max(Worst, differenceOfRegisters(A.Registers[R], B.Registers[R]));
  if (Worst != Difference::Structure)
    Worst = std::max(Worst, oneWayDifference(A, B));
  if (Worst != Difference::Structure)
    Worst = std::max(Worst, oneWayDifference(B, A));
  return Worst;
}

/// \p A, less what \p B, an equal value, does not say about itself.
static Value agree(Value A, const Value &B) {
  if (!sameView(A, B))
    A.dropView();
  if (A.SourceLiteral != B.SourceLiteral && !A.datatype())
    A.SourceLiteral = nullptr;
  A.CountsBytes |= B.CountsBytes;
  A.IsInBytes &= B.IsInBytes;
  A.IsNarrowProduct &= B.IsNarrowProduct;
  if (A.SizeOf != B.SizeOf)
    A.SizeOf = nullptr;
  A.Passed |= B.Passed;
  A.Assumed = A.Assumed ? A.Assumed : B.Assumed;
  return A;
}

/// Whether different ranks have made the two for one window. Either then leads
/// the rules to both.
static bool isOneWindow(const CallFact *A, const CallFact *B) {
  return A && B && A->routine().Kind == mpi::Action::WindowCreate &&
         B->routine().Kind == mpi::Action::WindowCreate && A->Rank.Symbolic &&
         A->Rank == B->Rank &&
         exclude(A->PathCondition, B->PathCondition, *A->Rank.Symbolic);
}

std::optional<Value> Joiner::joinBlocks(const Value &A, const Value &B) {
  // In a loop, the size may be another in each iteration.
  if (Widens)
    return std::nullopt;
  if (isOneWindow(A.createdBy(), B.createdBy()))
    return A;
  auto IsBlock = [](const Value &V) {
    return V.object() && V.object()->Size && !V.object()->Declared &&
           V.Number == Int{};
  };
  auto IsNull = [&](const Value &V, Path PathCondition) {
    return V.known() == 0 ||
           (V.object() &&
            Values.Logic.range(Values.toInt(V), PathCondition).single() == 0);
  };
  const bool FirstIsNull = IsNull(A, OwnPath),
             SecondIsNull = IsNull(B, OtherPath);
  if (FirstIsNull && SecondIsNull)
    return Value::integer({});
  Value Result = FirstIsNull ? B : A;
  if (!IsBlock(Result) ||
      !(FirstIsNull || SecondIsNull ||
        (IsBlock(B) && A.object()->Size == B.object()->Size && sameView(A, B))))
    return std::nullopt;
  Result.Target = &Values.newObjectLike(*Result.object());
  return Result;
}

void Joiner::keepBlocks(const Contents &One, const Contents &Other,
                        Contents &Joined) {
  for (const Cell &C : One.Cells) {
    const Object *Block = C.Holds.object();
    if (!Block || Block->Kind != Object::Form::Heap || !Block->Size ||
        Block->Size->known() || C.Holds.Number != Int{})
      continue;
    const Value *Theirs = Other.read(C.Offset, C.Size),
                *Result = Joined.read(C.Offset, C.Size);
    if (!Theirs || !Result || Result->Kind != Value::Form::Bytes ||
        (Theirs->object() && Theirs->object()->Size))
      continue;
    Object &Either = Values.newObject(Object::Form::Foreign, Loss);
    Either.MayBe = Block;
    Joined.write({C.Offset, C.Size, Value::pointer(Either)}, Value(*Result));
  }
}

Value Joiner::joinRegisters(const Value &A, const Value &B) {
  if (A.equals(B))
    return agree(A, B);
  Value Result = agree(A, B);
  Result.SourceLiteral = nullptr;
  if (A.object() && A.Target == B.Target) {
    Result.Number = Values.Numbers.unknown(Loss);
    return Result;
  }
  Dropped.append({A, B});
  if (const std::optional<Value> Block = joinBlocks(A, B))
    return *Block;
  if (!A.object() && !B.object()) {
    Result.dropView();
    Result.Kind = Value::Form::Integer;
    Result.Target = nullptr;
    Symbol &Either = Values.Numbers.newSymbol(
        std::max({Loss, A.Number.origin(), B.Number.origin()}));
    if (!Widens && A.known() && B.known())
      Either.Bounds = {std::min(*A.known(), *B.known()),
                       std::max(*A.known(), *B.known())};
    Result.Number = Either.value();
    return Result;
  }
  // Null has no view, and does not damage that of the other pointer.
  if (!A.object() || !B.object())
    Result = A.object() ? A : B;
  Result.Target = &Values.newObject(Object::Form::Foreign, Loss);
  Result.Number = {Result.ViewOffset};
  return Result;
}

Memory::ContentsRef Joiner::joinContents(const Object &O, const Contents &A,
                                         const Contents &B) {
  Memory::ContentsRef Result = new Contents;
  const Value Unknown = Values.newBytes(Loss);
  auto NoteLoss = [&](const Value &Old) {
    (Old.Kind == Value::Form::Bytes ? LostUnknown : LostKnown) = true;
  };
  const bool SameBackground = A.Background.equals(B.Background);
  Result->Background = SameBackground ? A.Background : Unknown;
  if (!SameBackground)
    NoteLoss(A.Background);
  Result->Exposed = A.Exposed || B.Exposed;
  Result->Volatile = A.Volatile || B.Volatile;
  if (A.Size == B.Size)
    Result->Size = A.Size;
  LostKnown |= A.Size != Result->Size || A.Volatile != Result->Volatile;

  for (const Cell &C : A.Cells) {
    const Value *Other = B.read(C.Offset, C.Size);
    if (Other &&
        (Other->equals(C.Holds) ||
         (Other->Kind == Value::Form::Zeros && C.Holds.known() == 0))) {
      Result->Cells.push_back({C.Offset, C.Size, agree(C.Holds, *Other)});
      continue;
    }
    NoteLoss(C.Holds);
    Dropped.push_back(C.Holds);
    if (const std::optional<Value> Block =
            Other ? joinBlocks(C.Holds, *Other) : std::nullopt)
      Result->Cells.push_back({C.Offset, C.Size, *Block});
    else if (SameBackground)
      Result->Cells.push_back({C.Offset, C.Size, Unknown});
  }
  for (const Cell &C : B.Cells) {
    const Value *Ours = A.read(C.Offset, C.Size);
    if (Ours && (Ours->equals(C.Holds) ||
                 (Ours->Kind == Value::Form::Zeros && C.Holds.known() == 0)))
      continue;
    Dropped.push_back(C.Holds);
    if (const Value *Joined = Result->read(C.Offset, C.Size);
        !SameBackground || (Joined && !isStretch(*Joined)))
      continue;
    // Without one value for all of its bytes, some may be the background's.
    LostKnown |=
        Ours ? Ours == &A.Background ||
                   (isStretch(*Ours) && Ours->Kind != Value::Form::Bytes)
             : A.Background.Kind != Value::Form::Bytes;
    Result->write({C.Offset, C.Size, Unknown}, Unknown);
  }
  // Of any other variable, the setters tell more.
  if (O.Kind == Object::Form::Local && !Widens && !Result->Volatile) {
    keepBlocks(A, B, *Result);
    keepBlocks(B, A, *Result);
  }
  for (const Contents *Side : {&A, &B})
    if (Side->Floating)
      Dropped.push_back(Side->Floating->Holds);
  if (A.Row && B.Row ? A.Row->Size == B.Row->Size : A.isBlank() || B.isBlank())
    Result->Row = A.Row ? A.Row : B.Row;
  LostKnown |= A.Row && !Result->Row;
  return Result;
}

void Joiner::joinObjects(State &Into, const State &Other) {
  std::vector<State::Entry> Joined;
  Joined.reserve(Into.Objects.size());
  llvm::ArrayRef<State::Entry> Ours = Into.Objects, Others = Other.Objects;
  while (!Ours.empty() || !Others.empty()) {
    const bool OwnFirst =
        Others.empty() ||
        (!Ours.empty() && Ours[0].Object->Id < Others[0].Object->Id);
    const Object &O = *(OwnFirst ? Ours : Others).front().Object;
    auto Take = [&](llvm::ArrayRef<State::Entry> &From) {
      if (From.empty() || From[0].Object != &O)
        return Memory::ContentsRef();
      return std::exchange(From, From.drop_front()).front().Holds;
    };
    Memory::ContentsRef A = Take(Ours), B = Take(Others);
    if (A == B) {
      Joined.push_back({&O, std::move(A)});
      continue;
    }
    // A block that only one side has was made there, freed on the other side,
    // or forgotten there; and without an entry it is unknown.
    if (!(A && B) && O.Kind >= Object::Form::Heap &&
        O.Kind != Object::Form::Foreign) {
      (A ? A : B)->forEachValue([&](const Value &V) { Dropped.push_back(V); });
      LostKnown |= A && (!A->Cells.empty() ||
                         A->Background.Kind != Value::Form::Bytes || A->Size);
      continue;
    }
    Joined.push_back({&O, joinContents(O, A ? *A : *Store.contents(Into, O),
                                       B ? *B : *Store.contents(Other, O))});
  }
  Into.Objects = std::move(Joined);
  if (Into.Epoch != Other.Epoch) {
    (Into.Epoch == State::Pristine ? LostKnown : LostUnknown) = true;
    Into.Epoch = Values.newId();
  }
}

void Joiner::joinHandles(State &Into, const State &Other) {
  for (const HandleState &H : Other.Handles) {
    HandleState *Handle = Into.find(H.Type);
    if (!Handle) {
      // No copy of it survives the join.
      H.Type->MayBeCommitted |= !H.FreedBy;
      continue;
    }
    if (Handle->Committed != H.Committed) {
      LostKnown |= Handle->Committed != Commitment::Unknown;
      Handle->Committed = Commitment::Unknown;
    }
    if (!Handle->FreedBy != !H.FreedBy || (Handle->Tracked && !H.Tracked)) {
      LostKnown |= Handle->Tracked || Handle->FreedBy;
      Handle->Tracked = false;
      Handle->FreedBy = nullptr;
    }
    Handle->Overwritten &= H.Overwritten;
    Handle->IsPart |= H.IsPart;
  }
  llvm::erase_if(Into.Handles, [&](const HandleState &H) {
    return llvm::none_of(
        Other.Handles, [&](const HandleState &X) { return X.Type == H.Type; });
  });
}

void Joiner::join(State &Into, const State &Other, Origin Cause,
                  Widening *Loop) {
  Loss = Cause;
  Widens = Loop;
  OwnPath = Into.PathCondition;
  OtherPath = Other.PathCondition;
  LostKnown = LostUnknown = false;
  Dropped.clear();

  for (size_t R = 0; R < Into.Registers.size(); ++R) {
    Value &Ours = Into.Registers[R];
    const Value &Theirs = Other.Registers[R];
    if (Ours.equals(Theirs)) {
      if (Ours.Kind != Value::Form::Unset)
        Ours = agree(Ours, Theirs);
    } else if (!Loop) {
      Ours = joinRegisters(Ours, Theirs);
    } else if (Loop->Widened[R] &&
               (!Ours.object() || Ours.Target == Theirs.Target ||
                !Ours.Number.Symbolic)) {
      if (Ours.Target != Theirs.Target)
        Dropped.push_back(Theirs);
      LostKnown |= Ours.View && Theirs.object() && !sameView(Ours, Theirs);
      if (Theirs.object())
        Ours = agree(Ours, Theirs);
    } else {
      Ours = joinRegisters(Ours, Theirs);
      Loop->Widened.set(R);
      LostKnown = true;
    }
  }
  joinObjects(Into, Other);
  joinHandles(Into, Other);
  for (const CallFact *Transfer : Other.Pending)
    if (Into.Pending.size() < budget::PendingTransfers &&
        !llvm::is_contained(Into.Pending, Transfer))
      Into.Pending.push_back(Transfer);
  for (const Value &V : Dropped)
    if (V.Target)
      Store.escape(Into, V, /*IsHandedOver=*/false);

  Into.PathCondition =
      Values.Logic.join(Into.PathCondition, Other.PathCondition);
  LostUnknown |= Into.Unseen.add(Other.Unseen);
  if (Into.History != Other.History)
    Into.History = Values.Numbers.unknown();
  if (!Into.Finalized != !Other.Finalized || !Other.KnowsFinalized)
    Into.KnowsFinalized = false;
  if (!Other.Finalized)
    Into.Finalized = nullptr;
  llvm::erase_if(Into.AtExit, [&](const ir::Callee *Handler) {
    return !llvm::is_contained(Other.AtExit, Handler);
  });
  if (Loop) {
    Loop->LostKnown |= LostKnown;
    Loop->LostUnknown |= LostUnknown;
  }
}
