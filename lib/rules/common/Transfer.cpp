#include "rules/common/Transfer.h"
#include "flow/Domain.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Argument;
using flow::CallFact;
using flow::Int;
using flow::Value;
using mpi::Absent;
using mpi::Role;

namespace {
enum class IsRoot { No, Unlikely, Perhaps, Yes };
} // namespace

Blame Transfer::blameForTypes() const {
  const Blame OfType = Blame(*Call).with(Type).withElementsOf(Type);
  return Buffer ? OfType.withTypeOf(Side->Buffer).about(Side->Buffer)
                : OfType.about(Side->Type);
}

Blame Transfer::blameForSizes() const {
  const Blame OfCount = blameForTypes().withLayoutOf(Type).with(Count);
  return Buffer ? OfCount.with(*Buffer) : OfCount;
}

/// Whether the root's \p Side is left empty, in code that the root need not
/// run: programs often give the root and the workers a function each.
static bool isWorkersHalf(const CallFact &Call, const mpi::Side &Side) {
  const Argument &Count = Call.Arguments[Side.Count];
  return !flow::rootOf(Call.In)->Of->IsMain &&
         (Call.Arguments[Side.Buffer].known() == 0 ||
          (Count.known() == 0 && Count.Spelled));
}

static bool isEquality(const flow::Decision &D, flow::Path Taken) {
  return D.Compares && flow::rangeOf(*D.Subject, Taken).single();
}

/// Whether the root's \p Side has a block that was allocated once some unknown
/// had proved equal to a parameter that names the root.
static bool allocatesAsRoot(const CallFact &Call, const mpi::Side &Side) {
  const Argument &Root = *Call.find(Role::Root);
  const flow::Object *Block = Call.Arguments[Side.Buffer].object();
  if (!Root.Passed || !Root.known() || !Block || !Block->Size ||
      Block->Size->known())
    return false;
  for (flow::Path D = Block->MadeOn; D; D = D->Earlier)
    if (isEquality(*D, Block->MadeOn) && D->Within.single() == Root.known())
      return true;
  return false;
}

/// Whether some process on this path is the root.
static IsRoot isRoot(const CallFact &Call, const mpi::Side &Side,
                     flow::Algebra &Numbers) {
  const Argument &Root = *Call.find(Role::Root);
  const mpi::Library &Library = unitOf(Call).Library;
  if (Root.known() && Root.known() < 0)
    return Root.known() == Library.Root ? IsRoot::Yes : IsRoot::No;

  if (!Call.MayBeInter && allocatesAsRoot(Call, Side))
    return IsRoot::Yes;

  // Programs often keep the rank where we lose sight of it, and then compare
  // some unknown with the root. Across two groups, the root is in the other.
  IsRoot Result = Call.MayBeInter ? IsRoot::Perhaps : IsRoot::Yes;
  for (flow::Path D = Call.Taken; D; D = D->Earlier) {
    // Whether a handle is null says nothing about the rank.
    if (D->EntersLoop || D->Subject == Call.Size.Symbolic ||
        flow::Domain::predefinedOf(D->Within.Low))
      continue;
    const Int Subject{0, D->Subject};
    const bool IsOwnRank = D->Subject == Call.Rank.Symbolic;
    // Nor does an array that is not empty.
    if (Subject.symbol() && Subject.symbol()->IsDimension && !IsOwnRank &&
        !flow::admits(Call.Taken, *D->Subject, 0))
      continue;
    // The root may come from the command line, and be compared with the rank.
    if (D->Subject->From == flow::Origin::Input &&
        llvm::none_of(Subject.terms(), [&](const flow::Term &Each) {
          return Each.Of == Call.Rank.symbol();
        }))
      continue;
    if (Root.known() && Subject.symbol()) {
      if (!flow::admits(Call.Taken, *D->Subject, *Root.known()))
        return IsOwnRank || isWorkersHalf(Call, Side) ? IsRoot::No
                                                      : IsRoot::Unlikely;
      if (IsOwnRank && D->Within.single() && !D->Excluded)
        return IsRoot::Yes;
      // A flag that is zero may as well say "not the root".
      if (IsOwnRank || isEquality(*D, Call.Taken))
        continue;
    } else if (D->Within.single() &&
               (Numbers.add(Subject, Root.Number).symbol() ||
                Numbers.subtract(Root.Number, Subject).symbol())) {
      return D->Excluded ? IsRoot::No : IsRoot::Yes;
    }
    Result = IsRoot::Perhaps;
  }
  return isWorkersHalf(Call, Side) ? IsRoot::No : Result;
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
  const bool Both = Call.routine().Does == mpi::Action::SendReceive;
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
    return V.Is == Value::Form::Integer ? V.Number : Numbers.unknown();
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
    if (const Argument *Partitions = Call.find(Role::Partitions))
      Whole.Copies = Numbers.multiply(Whole.Copies, NumberOf(*Partitions));
    return All.push_back(Whole);
  }
  if (Side.Displacements == Absent) {
    // A reduction that scatters reads the sum of the counts, and writes one.
    for (const flow::Operand &Count : Call.Arguments[Side.Count].Items)
      Whole.Copies = Numbers.add(Whole.Copies, NumberOf(Count));
    if (Side.Repeats != mpi::Blocks::SumOfCounts || Whole.Copies == Int{})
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
                                         flow::Algebra &Numbers,
                                         bool EvenIfUnlikely) {
  static const typemap::Typemap *const PackedMap = [] {
    static typemap::Factory Make{mpi::Target()};
    return Make.predefined(*mpi::findPredefined("MPI_PACKED"));
  }();
  static const flow::Datatype Packed{.Map = PackedMap,
                                     .Named = PackedMap->Named};

  std::vector<Transfer> All;
  for (const mpi::Side &Side : Call.routine().Sides) {
    const IsRoot Root =
        Side.RootOnly ? isRoot(Call, Side, Numbers) : IsRoot::Yes;
    if (Root < (EvenIfUnlikely ? IsRoot::Unlikely : IsRoot::Perhaps) ||
        isIgnored(Call, Side))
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
         .IsCertain = Root == IsRoot::Yes,
         .ToNoProcess = goesToNoProcess(Call, Side)},
        Numbers, All);
  }
  return All;
}
