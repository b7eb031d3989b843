#include "rules/common/Transfer.h"
#include "flow/prove/Roots.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Argument;
using flow::CallFact;
using flow::Int;
using flow::Value;
using mpi::Absent;
using mpi::Role;

Blame Transfer::blameForTypes() const {
  const Blame OfType = Blame(*Call).with(Type).withElementsOf(Type);
  return Buffer ? OfType.withTypeOf(Side->Buffer).about(Side->Buffer)
                : OfType.about(Side->Type);
}

Blame Transfer::blameForSizes() const {
  const Blame OfCount = blameForTypes().withLayoutOf(Type).with(Count);
  return Buffer ? OfCount.with(*Buffer) : OfCount;
}

static bool isIgnored(const CallFact &Call, const mpi::Side &Side) {
  const Argument *Op = Call.find(Role::Op);
  if (Side.IgnoredByNoOp && Op &&
      (!Op->operation() || Op->operation()->Kind == mpi::OperationKind::NoOp))
    return true;
  if (Side.Buffer != Absent &&
      Call.Arguments[Side.Buffer].is(ir::Special::InPlace))
    return Side.WithInPlace != mpi::InPlace::Forbidden;
  // In the root's group of an intercommunicator, only the root takes part, and
  // only with the side that is the root's.
  const std::optional<int64_t> Root = Call.known(Role::Root);
  return Root && *Root < 0 &&
         (Root != unitOf(Call).Library.Root ||
          (!Side.RootOnly && Call.routine().Sides.size() > 1));
}

static bool goesToNoProcess(const CallFact &Call, const mpi::Side &Side) {
  const bool Both = Call.routine().Kind == mpi::Action::SendReceive;
  auto IsNull = [&](Role Peer) {
    return Call.known(Peer) &&
           Call.known(Peer) == unitOf(Call).Library.ProcNull;
  };
  if (!Both)
    return IsNull(Role::Destination) || IsNull(Role::Source);
  return (!Side.Reads || IsNull(Role::Destination)) &&
         (!Side.Writes || IsNull(Role::Source));
}

/// Adds \p Whole, or its blocks if the side has arrays of counts.
static void addBlocks(Transfer Whole, flow::Algebra &Numbers,
                      std::vector<Transfer> &All) {
  const CallFact &Call = *Whole.Call;
  const mpi::Side &Side = *Whole.Side;
  auto IsArray = [&](int Position) {
    return Position != Absent &&
           Call.routine().Parameters[Position].Passed != mpi::Passing::Value;
  };
  auto NumberOf = [&](const Value &V) {
    return V.Kind == Value::Form::Integer ? V.Number : Numbers.unknown();
  };
  auto Item = [&](int Position, size_t Rank) {
    const llvm::ArrayRef<flow::Operand> Items = Call.Arguments[Position].Items;
    return Rank < Items.size()
               ? Items[Rank]
               : flow::Operand{Value::integer(Numbers.unknown())};
  };

  if (!IsArray(Side.Count)) {
    Whole.Copies = NumberOf(Whole.Count);
    if (Side.Repeats == mpi::Blocks::PerRank)
      Whole.Copies = Numbers.multiply(Whole.Copies, {Call.AssumedSize});
    else if (Side.Repeats == mpi::Blocks::PerNeighbour)
      Whole.Copies = Numbers.multiply(Whole.Copies,
                                      Call.neighboursOf(Side).value_or(Int{1}));
    if (const Argument *Partitions = Call.find(Role::Partitions))
      Whole.Copies = Numbers.multiply(Whole.Copies, NumberOf(*Partitions));
    return All.push_back(Whole);
  }
  if (Side.Displacements == Absent) {
    // A reduction that scatters reads the sum of the counts, and writes one.
    for (const flow::Operand &Count : Call.Arguments[Side.Count].Items)
      Whole.Copies = Numbers.add(Whole.Copies, NumberOf(Count));
    if (const std::optional<Int> Own = Call.Arguments[Side.Count].OwnItem;
        Own && Side.Repeats == mpi::Blocks::OwnCount)
      Whole.Copies = *Own;
    else if (Side.Repeats != mpi::Blocks::SumOfCounts || Whole.Copies == Int{})
      Whole.Copies = Numbers.unknown();
    Whole.Count = Value::integer(Whole.Copies);
    return All.push_back(Whole);
  }

  const size_t Ranks =
      std::max<size_t>(Call.Arguments[Side.Count].Items.size(), 1);
  for (size_t Rank = 0; Rank < Ranks; ++Rank) {
    Whole.Block = Rank;
    Whole.Count = Item(Side.Count, Rank);
    Whole.Copies = NumberOf(Whole.Count);
    Whole.Start = NumberOf(Item(Side.Displacements, Rank));
    Whole.StartsInBytes = IsArray(Side.Type);
    if (Whole.StartsInBytes)
      Whole.Type = Item(Side.Type, Rank);
    All.push_back(Whole);
  }
}

std::vector<Transfer> rules::transfersOf(const CallFact &Call,
                                         flow::Algebra &Numbers) {
  static const typemap::Typemap *const PackedMap = [] {
    static typemap::Factory Make{mpi::Target()};
    return Make.predefined(*mpi::findPredefined("MPI_PACKED"));
  }();
  static const flow::Datatype Packed{.Map = PackedMap,
                                     .Named = PackedMap->Named};

  std::vector<Transfer> All;
  const mpi::Routine &Routine = Call.routine();
  for (const mpi::Side &Side :
       Routine.InPlaceInput &&Call.Arguments[Routine.Sides[0].Buffer].is(
           ir::Special::InPlace)
           ? llvm::ArrayRef(*Routine.InPlaceInput)
           : llvm::ArrayRef(Routine.Sides)) {
    using flow::RootStatus;
    const RootStatus Root =
        Side.RootOnly ? flow::isRoot(Call, Side, Numbers) : RootStatus::Yes;
    if (Root == RootStatus::No || isIgnored(Call, Side))
      continue;
    addBlocks(
        {.Call = &Call,
         .Side = &Side,
         .Buffer =
             Side.Buffer == Absent ? nullptr : &Call.Arguments[Side.Buffer],
         .Type = Side.Type == Absent ? flow::Operand{Value::handle(Packed)}
                                     : flow::Operand(Call.Arguments[Side.Type]),
         .Count = Side.Count == Absent ? Value::integer({1})
                                       : Value(Call.Arguments[Side.Count]),
         .IsCertain = Root == RootStatus::Yes,
         .ToNoProcess = goesToNoProcess(Call, Side)},
        Numbers, All);
  }
  return All;
}

bool rules::dependsOnUnpacked(const CallFact &Call, const flow::Trace &Facts) {
  return llvm::any_of(Facts.Calls, [&](const CallFact *Other) {
    const mpi::Routine &Routine = Other->routine();
    return Routine.Kind == mpi::Action::Pack && Routine.typedSide().Writes &&
           testsContentOf(
               Call.PathCondition,
               Other->Arguments[Routine.typedSide().Buffer].object());
  });
}
