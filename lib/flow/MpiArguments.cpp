#include "flow/Budgets.h"
#include "flow/Interpreter.h"
#include "flow/Provenance.h"

using namespace mpitc;
using namespace mpitc::flow;
using mpi::ArgumentType;
using mpi::Role;

const layout::Type &Interpreter::layoutOf(ArgumentType Type,
                                          const CallFact &Call) {
  const int64_t Size = Call.In->Of->Owner->sizeOf(Type);
  layout::Type &Made = ArgumentLayouts[{Type, Size}];
  Made.Is = Type == ArgumentType::Datatype ? layout::Kind::Datatype
                                           : layout::Kind::Signed;
  Made.Size = Size;
  return Made;
}

Operand Interpreter::operand(Value V, bool IsHandle, State &S) {
  Operand Made;
  if (IsHandle) {
    const Symbol *Unknown = V.Number.symbol();
    Made.FromSlot = Unknown && Unknown->ReadFrom;
    V = resolveHandle(V, S);
  } else {
    V.Number = Values.Logic.simplify(V.Number, S.Taken);
  }
  static_cast<Value &>(Made) = V;

  const Datatype *Type = V.datatype();
  if (const HandleState *Known = S.find(Type)) {
    Made.Committed = Known->Committed;
    Made.FreedBy = Known->FreedBy;
  } else if (Type && Type->Named) {
    Made.Committed = Commitment::Yes;
  } else if (Type && Made.FromSlot && !Type->MayBeCommitted) {
    Made.Committed = Commitment::No;
  }
  return Made;
}

void Interpreter::recordCommunicator(CallFact &Fact, const Value &Comm,
                                     const State &S) {
  Fact.Comm = Values.toInt(Comm);
  Fact.History = S.History;
  Fact.MayBeInter =
      Shared.HasIntercommunicators && Comm.Is != Value::Form::Special;
  if (Comm.is(ir::Special::CommSelf)) {
    Fact.Size = {1};
    Fact.AssumedSize = 1;
    return;
  }
  // The communicator goes in by its identity alone, as its rank is free however
  // little is known about the handle.
  const Int Identity{reinterpret_cast<intptr_t>(Fact.Comm.Symbolic)};
  const Int Rest{Fact.Comm.Constant};
  Fact.Rank =
      Values.Numbers.apply(Algebra::RankOf, Identity, Rest, Origin::Ranks, {0});
  Fact.Size =
      Values.Numbers.apply(Algebra::SizeOf, Identity, Rest, Origin::Ranks, {1});
  const Range Sizes = rangeOf(*Fact.Size.Symbolic, S.Taken);
  Fact.AssumedSize = std::min(
      Sizes.High, std::max({Sizes.Low, int64_t(2),
                            std::min(rangeOf(*Fact.Rank.Symbolic, S.Taken).Low,
                                     Range::Highest - 1) +
                                1}));
}

/// How many elements of an input array a call is sure to read.
static std::optional<int64_t> lengthRead(const CallFact &Fact,
                                         size_t Position) {
  const mpi::Routine &Routine = Fact.routine();
  if (Routine.Does == mpi::Action::Commit || Routine.Does == mpi::Action::Free)
    return 1;
  if (Routine.isConstructor())
    return Fact.known(Fact.find(Role::Dimensions) ? Role::Dimensions
                                                  : Role::Count);
  for (const mpi::Side &Side : Routine.Sides)
    if (llvm::is_contained({Side.Count, Side.Displacements, Side.Type},
                           int(Position)) &&
        Side.Repeats != mpi::Blocks::PerNeighbour &&
        Side.Repeats != mpi::Blocks::One)
      return Fact.AssumedSize;
  return std::nullopt;
}

void Interpreter::recordItems(const CallFact &Fact, size_t Position,
                              Argument &Array, State &S) {
  const ArgumentType Of = Fact.In->Of->Owner->typeOf(
      Fact.routine().Parameters[Position], Fact.routine());
  Array.ItemsRead = lengthRead(Fact, Position);
  if (!Array.ItemsRead || !Array.object())
    return;
  const layout::Type &Each = layoutOf(Of, Fact);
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
    Items.push_back(operand(Loaded, Of == ArgumentType::Datatype, S));
    Items.back().Provenance = provenanceOfLoad(At, Loaded, Each, *Fact.In);
  }
  Array.Items = llvm::ArrayRef(Items).copy(Values.Arena);
}

CallFact &Interpreter::recordCall(const Frame &F, const ir::Call &C, State &S) {
  CallFact &Fact = Values.make(CallFact{.Site = &C,
                                        .In = &F.Active,
                                        .Taken = S.Taken,
                                        .InLoop = LoopDepth > 0,
                                        .Finalized = S.Finalized});
  const llvm::ArrayRef<mpi::Parameter> Parameters = C.Routine->Parameters;
  const llvm::MutableArrayRef<Argument> Arguments(
      Values.Arena.Allocate<Argument>(Parameters.size()), Parameters.size());
  Fact.Arguments = Arguments;

  for (auto [Expected, Given, Made] :
       llvm::zip_equal(Parameters, C.Arguments, Arguments)) {
    const Value &V = S.Registers[Given.Value];
    const bool IsPointer = Expected.Passed != mpi::Passing::Value ||
                           Expected.Type == ArgumentType::Choice;
    new (&Made) Argument{
        operand(IsPointer ? Values.toPointer(V) : V,
                !IsPointer && Expected.Type == ArgumentType::Datatype, S)};
    Made.Provenance = V.Provenance;
    if (const Object *Into = Made.object()) {
      const bool IsBuffer = Expected.Type == ArgumentType::Choice;
      if (const std::optional<Int> Size = Store.sizeOf(S, *Into)) {
        Made.ObjectSize = Values.Logic.simplify(*Size, S.Taken);
        if (IsBuffer)
          presumeLength(*Into, *Size, S);
      } else if (IsBuffer) {
        presumeSize(*Into, S);
      }
    }
    if (Expected.Plays == Role::Comm)
      recordCommunicator(Fact, V, S);
  }

  for (auto [Position, Expected] : llvm::enumerate(Parameters))
    if ((Expected.Passed == mpi::Passing::In ||
         Expected.Passed == mpi::Passing::InOut) &&
        Expected.Type <= ArgumentType::Datatype)
      recordItems(Fact, Position, Arguments[Position], S);
  Steps += Parameters.size();
  return Fact;
}
