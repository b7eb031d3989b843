#include "flow/domain/Budgets.h"
#include "flow/domain/Provenance.h"
#include "flow/mpi/MpiCalls.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mpitc;
using namespace mpitc::flow;
using mpi::ArgumentType;
using mpi::Role;

const layout::Type &MpiCalls::layoutOf(ArgumentType Type,
                                       const CallFact &Call) {
  const int64_t Size = Call.In->Function->Owner->sizeOf(Type);
  layout::Type &Layout = ArgumentLayouts[{Type, Size}];
  Layout.Kind = Type == ArgumentType::Datatype ? layout::Kind::Datatype
                                               : layout::Kind::Signed;
  Layout.Size = Size;
  return Layout;
}

/// Lets \p Buffer, which leads into a partial record, see only its member.
static void hideRecord(Value &Buffer) {
  const llvm::ArrayRef<layout::Field> Parts = Buffer.View->Fields;
  const auto *Part = llvm::find_if(Parts, [&](const layout::Field &Each) {
    return Buffer.ViewOffset >= Each.Offset &&
           Buffer.ViewOffset - Each.Offset < Each.Type->Size;
  });
  if (Part == Parts.end())
    return Buffer.dropView();
  Buffer.View = &Part->Type->withoutArrays();
  Buffer.ViewOffset = (Buffer.ViewOffset - Part->Offset) % Buffer.View->Size;
  Buffer.Inexact &= Buffer.View->isRecord();
}

Operand MpiCalls::operand(Value V, bool IsHandle, State &S) {
  if (V.isInPartialRecord() && !V.object())
    V = Values.unknown(nullptr);
  Operand Result;
  if (IsHandle) {
    const Symbol *Unknown = V.Number.symbol();
    Result.FromSlot = Unknown && Unknown->ReadFrom;
    V = Handles.resolveHandle(V, S);
  } else {
    V.Number = Values.Logic.simplify(V.Number, S.PathCondition);
  }
  static_cast<Value &>(Result) = V;

  const Datatype *Type = V.datatype();
  if (const HandleState *Known = S.find(Type)) {
    Result.Committed = Known->Committed;
    Result.FreedBy = Known->FreedBy;
  } else if (Type && Type->Named) {
    Result.Committed = Commitment::Yes;
  } else if (Type && Result.FromSlot && !Type->MayBeCommitted) {
    Result.Committed = Commitment::No;
  }
  return Result;
}

/// Whether \p Split leaves each rank alone.
static bool isolates(const CallFact &Split) {
  const Int Color = Split.find(Role::Color)->Number;
  return Split.AssumedSize == 1 ||
         (Color.Symbolic && Color.Symbolic == Split.Rank.Symbolic);
}

void MpiCalls::recordCommunicator(CallFact &Fact, const Value &Comm,
                                  const State &S) {
  const CallFact *Created = Comm.createdBy();
  Fact.Comm = Values.toInt(Comm);
  Fact.History = S.History;
  Fact.SpansWorld = Comm.is(ir::Special::CommWorld);
  Fact.MayBeInter =
      Created ? Created->MayBeInter
              : HasIntercommunicators && Comm.Kind != Value::Form::Special;
  if (Created && Created->routine().Kind == mpi::Action::CommDup) {
    Fact.Size = Created->Size;
    Fact.Rank = Created->Rank;
    Fact.SpansWorld = Created->SpansWorld;
    Fact.Topology = Created->Topology;
  } else if (Fact.SpansWorld && Log.Facts.As) {
    Fact.Size = {Log.Facts.As->WorldSize};
    Fact.Rank = {Log.Facts.As->Rank};
  } else if (Comm.is(ir::Special::CommSelf) ||
             (Created && Created->find(Role::Color) && isolates(*Created))) {
    Fact.Size = {1};
  } else {
    // The communicator goes in by its identity alone, as its rank is free
    // however little is known about the handle.
    auto Ask = [&](uint64_t Query, Symbol::Form Kind, int64_t Least) {
      Symbol &Answer = Values.Numbers.symbolFor(
          Query, {reinterpret_cast<intptr_t>(Fact.Comm.Symbolic)},
          {Fact.Comm.Constant}, Origin::Ranks, {Least});
      Answer.Kind = Kind;
      Answer.Operand = Fact.Size;
      return Answer.value();
    };
    Fact.Size = Ask(Algebra::SizeOf, Symbol::Form::Size, 1);
    Fact.Rank = Ask(Algebra::RankOf, Symbol::Form::Rank, 0);
  }
  if (Created && Created->routine().Kind == mpi::Action::CommTopology)
    Fact.Topology = Created;
  const Range Allowed = Values.Logic.range(Fact.Size, S.PathCondition);
  const int64_t LeastRank = std::min(
      Values.Logic.range(Fact.Rank, S.PathCondition).Low, Range::Highest - 1);
  Fact.AssumedSize = std::min(
      Allowed.High, std::max({Allowed.Low, int64_t(2), LeastRank + 1}));
}

/// How many elements of an input array a call is sure to read.
static std::optional<int64_t> lengthRead(const CallFact &Fact,
                                         size_t Position) {
  const mpi::Routine &Routine = Fact.routine();
  if (Routine.Kind == mpi::Action::Commit ||
      Routine.Kind == mpi::Action::Free ||
      Routine.Parameters[Position].Plays == Role::Position)
    return 1;
  if (Routine.isConstructor())
    return Fact.known(Fact.find(Role::Dimensions) ? Role::Dimensions
                                                  : Role::Count);
  for (const mpi::Side &Side : Routine.Sides) {
    if (!llvm::is_contained({Side.Count, Side.Displacements, Side.Type},
                            int(Position)) ||
        Side.Repeats == mpi::Blocks::One)
      continue;
    if (Side.Repeats != mpi::Blocks::PerNeighbour)
      return Fact.AssumedSize;
    // At the edge of a grid, the entries of missing neighbours may be anything.
    if (Fact.Topology && !Fact.Topology->find(Role::Dimensions))
      return Fact.neighboursOf(Side)->known();
  }
  return std::nullopt;
}

Int MpiCalls::ownIndex(const CallFact &Fact, const Argument &Counts,
                       int64_t Size, const State &S) {
  // A rank that comes from a caller or from memory shows only in its use.
  for (const mpi::Side &Side : Fact.routine().Sides)
    for (const Symbol *Factor : allFactors(Fact.Arguments[Side.Count].Number))
      if (const Value *Entry = Factor->ReadAt;
          Entry && Entry->object() == Counts.object())
        if (const std::optional<Int> Index = Values.Numbers.divideExactly(
                Values.Numbers.subtract(Entry->Number, Counts.Number), Size);
            Index && (Index->known() ? Index->known() == Fact.known(Role::Root)
                                     : Int{0, Index->Symbolic}.symbol() &&
                                           Index->origin() > Origin::Input &&
                                           Index->origin() < Origin::Merged))
          return *Index;
  return Values.Logic.simplify(Fact.Rank, S.PathCondition);
}

void MpiCalls::recordItems(const CallFact &Fact, size_t Position,
                           Argument &Array, State &S) {
  const ArgumentType Due = Fact.In->Function->Owner->typeOf(
      Fact.routine().Parameters[Position], Fact.routine());
  Array.ItemsRead = lengthRead(Fact, Position);
  if (!Array.ItemsRead || !Array.object())
    return;
  const layout::Type &Each = layoutOf(Due, Fact);
  int64_t Count = std::min(*Array.ItemsRead, budget::ArrayElements);
  if (const typemap::Number Room =
          Array.ObjectSize ? typemap::subtract(Array.ObjectSize->known(),
                                               Array.Number.known())
                           : std::nullopt)
    Count = std::min(Count, *Room / Each.Size);

  llvm::SmallVector<Operand, 8> Items;
  for (int64_t Next = 0; Next < Count; ++Next) {
    Value At = Array;
    At.Number = Values.Numbers.add(At.Number, {Next * Each.Size});
    if (At.View && At.View->isRecord())
      At.ViewOffset += Next * Each.Size;
    const Value Loaded = Store.load(S, At, Each);
    Items.push_back(operand(Loaded, Due == ArgumentType::Datatype, S));
    Items.back().Provenance = provenanceOfLoad(At, Loaded, Each, *Fact.In);
  }
  Array.Items = llvm::ArrayRef(Items).copy(Values.Arena);

  if (!(Array.View && Array.View->isRecord()) &&
      llvm::any_of(Fact.routine().Sides, [&](const mpi::Side &Side) {
        return Side.Count == int(Position) &&
               Side.Repeats != mpi::Blocks::PerNeighbour;
      })) {
    Value At = Array;
    At.Number = Values.Numbers.addMultiple(
        At.Number, ownIndex(Fact, Array, Each.Size, S), Each.Size);
    Array.OwnItem = Values.toInt(Store.load(S, At, Each));
  }
}

const CallFact *MpiCalls::transferOf(const Value &Status, const State &S) {
  const Contents *Held = S.find(*Status.object());
  const Value *First = Held && Status.Number.known() && !Held->Volatile
                           ? Held->read(Status.Number.Constant, 1)
                           : nullptr;
  return First && First->Kind == Value::Form::Bytes
             ? Values.sourceOfBytes(First->Number.Constant)
             : nullptr;
}

void MpiCalls::recordArguments(CallFact &Fact, State &S) {
  const ir::Call &C = *Fact.Site;
  const llvm::ArrayRef<mpi::Parameter> Parameters = C.Routine->Parameters;
  const llvm::MutableArrayRef<Argument> Arguments(
      Values.Arena.Allocate<Argument>(Parameters.size()), Parameters.size());
  Fact.Arguments = Arguments;

  for (auto [Expected, Actual, Recorded] :
       llvm::zip_equal(Parameters, C.Arguments, Arguments)) {
    const Value &V = S.Registers[Actual.Value];
    const bool IsPointer = Expected.Passed != mpi::Passing::Value ||
                           Expected.Type == ArgumentType::Choice;
    new (&Recorded) Argument{
        operand(IsPointer ? Values.toPointer(V) : V,
                !IsPointer && Expected.Type == ArgumentType::Datatype, S)};
    Recorded.Provenance = V.Provenance;
    if (Recorded.isInPartialRecord() && Expected.Plays == Role::Location) {
      Recorded.Number = Values.Numbers.unknown();
      Recorded.dropView();
    } else if (Recorded.isInPartialRecord() &&
               Expected.Type == ArgumentType::Choice) {
      hideRecord(Recorded);
    }
    Recorded.Pitches =
        llvm::ArrayRef(llvm::map_to_vector(Actual.Pitches, [&](ir::Register R) {
          return Values.Logic.simplify(Values.toInt(S.Registers[R]),
                                       S.PathCondition);
        })).copy(Values.Arena);
    if (const Object *Into = Recorded.object()) {
      std::optional<Int> Size = Store.sizeOf(S, *Into);
      if (!Size && Recorded.View && Recorded.View->isByte())
        Size = Into->SizeIfBytes;
      if (Size)
        Recorded.ObjectSize = Values.Logic.simplify(*Size, S.PathCondition);
      if (Expected.Type == ArgumentType::Choice && !Into->Presumed &&
          !Log.OnlyLogs)
        Sizes.presume(*Into, S, Store, Values);
      if (Into->PresumedView && !Recorded.View && Recorded.Number == Int{}) {
        Recorded.View = Into->PresumedView;
        Recorded.Assumed = &Values.make(
            Assumption{Assumption::Form::TypeFromSetters, Into->PresumedAt});
      }
      if (Expected.Plays == Role::Status && Expected.Passed == mpi::Passing::In)
        Fact.Queried = transferOf(Recorded, S);
    }
    if (Expected.Plays == Role::Comm)
      recordCommunicator(Fact, V, S);
  }
  for (const mpi::Side &Side : C.Routine->Sides) {
    if (Side.Buffer == mpi::Absent || Side.Count == mpi::Absent || Log.OnlyLogs)
      continue;
    Argument &Buffer = Arguments[Side.Buffer];
    const Argument &Count = Arguments[Side.Count];
    if (Buffer.object() && !Buffer.ObjectSize &&
        Count.Kind == Value::Form::Integer && Count.Number.Symbolic &&
        Count.Number.Constant > 0)
      Buffer.OnceGiven = Sizes.onceGiven(*Buffer.object(), S, Store, Values);
  }
  // The root of two groups is not known by its rank.
  if (const Argument *Root = Fact.find(Role::Root);
      Root && Root->Number.Symbolic && Fact.MayBeInter)
    Fact.MayBeInter =
        Values.Logic
            .range(Values.Numbers.subtract(Fact.Rank, Root->Number),
                   S.PathCondition)
            .single() != 0;

  for (auto [Position, Expected] : llvm::enumerate(Parameters))
    if ((Expected.Passed == mpi::Passing::In ||
         Expected.Passed == mpi::Passing::InOut) &&
        Expected.Type <= ArgumentType::Datatype)
      recordItems(Fact, Position, Arguments[Position], S);
}

bool MpiCalls::recordAlternatives(const CallFact &Fact, const State &S) {
  const auto *Side = llvm::find_if(Fact.routine().Sides, [&](const auto &Each) {
    return Each.Type != mpi::Absent && Fact.Arguments[Each.Type].FromSlot &&
           !Fact.Arguments[Each.Type].datatype();
  });
  if (Side == Fact.routine().Sides.end())
    return false;
  const Argument &Unknown = Fact.Arguments[Side->Type];
  const llvm::SmallVector<Value, 2> Stored = Handles.alternatives(Unknown, S);
  // No finding may rest on the choice, so a fault must be there with each type.
  const Int Choice = Values.Numbers.apply(Algebra::WhichType, Unknown.Number,
                                          {}, Origin::Merged);
  for (const auto [Position, Handle] : llvm::enumerate(Stored)) {
    const llvm::MutableArrayRef<Argument> Arguments =
        llvm::ArrayRef(Fact.Arguments).copy(Values.Arena);
    for (Argument &Actual : Arguments)
      if (Actual.FromSlot && Actual.equals(Unknown)) {
        static_cast<Value &>(Actual) = Handle;
        Actual.Provenance = Unknown.Provenance;
      }
    CallFact &Alternative = Values.make(Fact);
    Alternative.Arguments = Arguments;
    Alternative.IsAlternative = Position > 0;
    Alternative.PathCondition = Values.Logic.assume(
        Values.Numbers.subtract(Choice, {int64_t(Position)}), false,
        S.PathCondition, {Fork::Form::Branch, Fact.Site->Where, Fact.In});
    Log.Facts.Calls.push_back(&Alternative);
  }
  return !Stored.empty();
}
