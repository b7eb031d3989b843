// The part of WrittenValues that measures the slices into which a loop cuts an
// array: by a running offset, by its counter, or by a table of offsets.

#include "flow/prove/WrittenValues.h"
#include "llvm/ADT/Sequence.h"

using namespace mpitc;
using namespace mpitc::flow;
using ir::Index;
using ir::Opcode;

const std::set<Index> *
WrittenValues::assignmentsOf(const Symbol &Variable) const {
  for (const auto &[Key, Value] : Uneven)
    if (Value == Variable.value())
      return &Key.second;
  return nullptr;
}

bool WrittenValues::isSteadyIn(Int Value, Loop Around) const {
  return llvm::all_of(allFactors(Value), [&](const Symbol *Each) {
    if (const std::set<Index> *Writers = assignmentsOf(*Each))
      return llvm::none_of(*Writers,
                           [&](Index At) { return Around.contains(At); });
    const auto Loaded = Reads.find(Each);
    return Loaded == Reads.end() || isSteadyIn(Loaded->second.Address, Around);
  });
}

std::optional<Int> WrittenValues::stepOf(const Symbol &Variable, Loop Around) {
  const std::set<Index> *Writers = assignmentsOf(Variable);
  if (!Writers)
    return std::nullopt;
  llvm::SmallVector<Index, 1> Inside;
  llvm::copy_if(*Writers, std::back_inserter(Inside),
                [&](Index At) { return Around.contains(At); });
  if (Inside.size() != 1 || Code.loopAround(Inside[0])->Begin != Around.Begin)
    return std::nullopt;
  const std::optional<Int> Next =
      operand(Inside[0], assignedBy(Inside[0]), Depth::Copied);
  if (!Next || !llvm::is_contained(Next->terms(), Term{&Variable, 1}))
    return std::nullopt;
  return Numbers.subtract(*Next, Variable.value());
}

std::optional<Int> WrittenValues::summedBy(Index Store, const Symbol &Entry,
                                           Index Use) {
  const Read Offset = Reads.lookup(&Entry);
  const std::optional<Loop> Around = Code.loopAround(Store);
  std::optional<Int> Place = operand(Store, Code[Store].A, Depth::Copied),
                     Added = operand(Store, Code[Store].B, Depth::Copied);
  if (!Around || !Place || !Added)
    return std::nullopt;
  if (Added->symbol()) {
    // As in `offsets[i] = total; total += counts[i]`.
    const std::set<Index> *Writers = assignmentsOf(*Added->symbol());
    Added = Writers && *Writers->rbegin() > Store
                ? stepOf(*Added->symbol(), *Around)
                : std::nullopt;
  } else {
    Place = Numbers.subtract(*Place, {Code[Offset.At].Type->Size});
    Added =
        Numbers.subtract(*Added, Numbers.apply(Algebra::HeldAt, *Place, {}));
  }
  if (!Added || Added->Constant != 0 || Added->terms().size() != 1 ||
      !Reads.contains(Added->terms()[0].Symbol))
    return std::nullopt;
  const Read Count = Reads.lookup(Added->terms()[0].Symbol);
  const Int Distance = Numbers.subtract(Count.Address, *Place);
  const Reaching Changes =
      reaching(Use, StoresInArrays, arrayOf(Count.At, Code[Count.At].A));
  if (!isSteadyIn(Distance, *Around) ||
      llvm::any_of(Changes.Writers, [&](Index At) { return At > Count.At; }))
    return std::nullopt;
  return Numbers.addMultiple(
      {},
      Numbers.apply(Algebra::HeldAt, Numbers.add(Offset.Address, Distance), {}),
      Added->terms()[0].Times);
}

llvm::SmallVector<Int, 2> WrittenValues::stepsOfTable(const Symbol &Entry,
                                                      Index Use) {
  const auto [Address, At] = Reads.lookup(&Entry);
  const int64_t Width = Code[At].Type->Size;
  llvm::SmallVector<Int, 2> Steps;
  // In a table of pairs, the next entry may be the last index of the slice.
  const Loop Around = *Code.loopAround(Use);
  if (llvm::any_of(Address.terms(), [&](const Term &T) {
        return T.Times == Width && T.Symbol->Kind != Symbol::Form::Product &&
               !isSteadyIn(T.Symbol->value(), Around);
      }))
    Steps.push_back(Numbers.subtract(
        Numbers.apply(Algebra::HeldAt, Numbers.add(Address, {Width}), {}),
        Entry.value()));

  const std::optional<Int> Table = arrayOf(At, Code[At].A);
  llvm::SmallVector<Index, 2> Writers =
      reaching(Use, StoresInArrays, Table).Writers;
  // The last entry is set after the loop that sums, and the first before it.
  if (Writers.size() == 1 && Code[Writers[0]].Kind == Opcode::Store &&
      !Code.loopAround(Writers[0]))
    Writers = reaching(Writers[0], StoresInArrays, Table).Writers;
  llvm::erase_if(Writers, [&](Index Each) {
    return (Code[Each].Kind == Opcode::Store ||
            Code[Each].Kind == Opcode::Fill) &&
           operand(Each, Code[Each].B, Depth::Copied) == Int{};
  });
  if (Writers.size() == 1 && Code[Writers[0]].Kind == Opcode::Store)
    if (const std::optional<Int> Count = summedBy(Writers[0], Entry, Use))
      Steps.push_back(*Count);
  return Steps;
}

static bool hasRemainder(const ir::Definitions &Code,
                         ir::Definitions::Stretch Loop) {
  return llvm::any_of(llvm::seq(Loop.Begin, Loop.End), [&](Index At) {
    return Code[At].Kind == Opcode::Binary &&
           llvm::is_contained({ir::Operator::Remainder, ir::Operator::And},
                              Code[At].variant<ir::Operator>());
  });
}

bool WrittenValues::maySkipSlices(const ir::Call &Site, const Symbol &Counter,
                                  Loop Around) {
  const Index Call = Code.positionOf(Site);
  const std::set<Index> *Writers = assignmentsOf(Counter);
  if (Writers && llvm::none_of(*Writers, [&](Index At) {
        return Around.contains(At) && Code.reaching(At, Call).FromEntry;
      }))
    return false;
  // Slices that are numbered by the peer are one for each.
  const int Peer = Site.Routine->find(mpi::Role::Source);
  return Peer == mpi::Absent || hasRemainder(Code, Around) ||
         operand(Call, Site.Arguments[Peer].Value, Depth::Copied)
                 .value_or(Int{})
                 .Symbolic != &Counter.Alone;
}

/// Whether \p Bytes is \p Slice several times over.
static bool isMultiple(Int Bytes, Int Slice, Algebra &Numbers) {
  if (!Bytes.Symbolic || !Slice.Symbolic)
    return false;
  const int64_t Times = Bytes.terms()[0].Times / Slice.terms()[0].Times;
  return Times > 1 && Numbers.addMultiple(Bytes, Slice, -Times) == Int{};
}

bool WrittenValues::exceedsSlice(const ir::Call &Site, const mpi::Side &Side,
                                 int64_t Size) {
  const Index At = Code.positionOf(Site);
  const std::optional<Loop> Around = Code.loopAround(At);
  if (!Around)
    return false;
  const std::optional<Int> Start =
                               operand(At, Site.Arguments[Side.Buffer].Value,
                                       Depth::Copied),
                           Count = operand(At, Site.Arguments[Side.Count].Value,
                                           Depth::Copied);
  if (!Start || !Count)
    return false;
  Factors Moving = allFactors(*Start);
  llvm::erase_if(Moving, [&](const Symbol *Each) {
    return isSteadyIn(Each->value(), *Around);
  });
  if (Moving.empty() || !llvm::all_equal(Moving))
    return false;

  const Symbol &Offset = *Moving.front();
  llvm::SmallVector<Int, 2> Steps;
  if (Reads.contains(&Offset))
    Steps = stepsOfTable(Offset, At);
  else if (const std::optional<Int> Step = stepOf(Offset, *Around))
    Steps.push_back(*Step);
  const Int Bytes = Numbers.addMultiple({}, *Count, Size);
  return llvm::any_of(Steps, [&](Int Step) {
    const Int Next = *Numbers.substitute(*Start, [&](const Symbol &Factor) {
      return &Factor == &Offset ? Numbers.add(Factor.value(), Step)
                                : Factor.value();
    });
    const Int Slice = Numbers.subtract(Next, *Start);
    const bool IsLonger = Numbers.subtract(Bytes, Slice).known() > 0;
    if (IsLonger && Bytes.Symbolic)
      return true;
    return ((IsLonger && Slice.Constant > 0) ||
            isMultiple(Bytes, Slice, Numbers)) &&
           !(Step.known() && maySkipSlices(Site, Offset, *Around));
  });
}

llvm::SmallVector<const ir::Call *>
WrittenValues::callsInLoopOf(const ir::Call &Site) const {
  const Index Own = Code.positionOf(Site);
  const Loop Around = Code.loopAround(Own).value_or(Loop());
  llvm::SmallVector<const ir::Call *> Found;
  for (const Index At : llvm::seq(Around.Begin, Around.End))
    if (Code[At].Kind == Opcode::Call &&
        !Code.reaching(Own, At).Writers.empty())
      Found.push_back(&F.Calls[Code[At].Entry]);
  return Found;
}
