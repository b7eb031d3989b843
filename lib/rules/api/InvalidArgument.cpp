#include "flow/prove/Roots.h"
#include "rules/api/Api.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Argument;
using flow::CallFact;
using mpi::Action;
using mpi::Role;
using typemap::Number;

namespace {

class ArgumentChecker {
public:
  ArgumentChecker(const CallFact &Call, Reporter &Out) : Call(Call), Out(Out) {}

  void checkParameter(int Position);
  void checkBuffer(const Transfer &T);
  void checkInPlaceAtRoot();
  void checkSubarray();
  void checkDarray();
  Finding &report(int Position, const std::string &Problem,
                  Claim::Form Kind = Claim::Form::Mismatch,
                  Level Severity = Level::Default);

private:
  std::string isNull() const {
    return unitOf(Call).IsFortran ? "is not allocated or not present"
                                  : "is null";
  }
  void checkArray(int Position, bool HoldsCounts);
  /// Nothing is done with the displacement of an empty block.
  bool isEmptyBlock(int Displacements, size_t Block) const;
  /// Start plus subsize less size, in which unknowns may cancel.
  Number excessOfSubarray(size_t Dimension) const;
  Number item(Role Array, size_t Position) const {
    const llvm::ArrayRef<flow::Operand> Items = Call.find(Array)->Items;
    return Position < Items.size() ? Items[Position].known() : std::nullopt;
  }

  const CallFact &Call;
  Reporter &Out;
};

} // namespace

/// What an array must hold depends on a constructor's other numbers.
static Blame blameFor(const CallFact &Call, int Position) {
  const Argument &Wrong = Call.Arguments[Position];
  Blame At = Blame(Call).onArgument(Position);
  const bool IsArray =
      Call.routine().Parameters[Position].Passed == mpi::Passing::In;
  for (const auto [Expected, Actual] :
       llvm::zip(Call.routine().Parameters, Call.Arguments)) {
    const bool Bears = IsArray && Call.routine().isConstructor() &&
                       Expected.Type < mpi::ArgumentType::Datatype;
    if (&Actual != &Wrong && !Bears)
      continue;
    At = At.with(Actual);
    for (const flow::Operand &Item : Actual.Items)
      At = At.with(Item);
  }
  return At;
}

Finding &ArgumentChecker::report(int Position, const std::string &Problem,
                                 Claim::Form Kind, Level Severity) {
  const Blame At = blameFor(Call, Position);
  Finding &Found =
      Out.report(At, Check::InvalidArgument, Severity,
                 nameOfArgument(At, Position) + " " + Problem, Kind);
  noteObject(Found, Call.Arguments[Position]);
  for (const mpi::Side &Side : Call.routine().Sides)
    if (Side.RootOnly && Position == Side.Buffer)
      Out.lastClaim().RootSide = &Side;
  return Found;
}

bool ArgumentChecker::isEmptyBlock(int Displacements, size_t Block) const {
  int Counts = Call.routine().find(Role::BlockLengths);
  for (const mpi::Side &Side : Call.routine().Sides)
    if (Side.Displacements == Displacements)
      Counts = Side.Count;
  return Counts != mpi::Absent && Block < Call.Arguments[Counts].Items.size() &&
         Call.Arguments[Counts].Items[Block].known() == 0;
}

void ArgumentChecker::checkArray(int Position, bool HoldsCounts) {
  const Argument &Array = Call.Arguments[Position];
  const mpi::Parameter &Expected = Call.routine().Parameters[Position];
  // What is read at the wrong width means nothing.
  if (!(Array.ItemsRead > 0) || integersOfOtherWidth(Call, Position))
    return;
  const std::string Reads =
      formatv("{0} reads {1}{2}", Call.routine().Name, *Array.ItemsRead,
              Call.routine().Sides.empty() ? "" : ", one for each rank");
  // Arrays that all end at one place show one count that is too large.
  auto NoteEnd = [&](Finding &Found, int64_t Length) {
    noteSlip(Found, Call, llvm::hash_value(Length), Position);
  };
  if (Array.known() == 0) {
    report(Position, isNull() + ", but " + Reads, Claim::Form::Missing);
    return;
  }
  const int64_t Size =
      unitOf(Call).sizeOf(unitOf(Call).typeOf(Expected, Call.routine()));
  if (const Number Room =
          Array.ObjectSize
              ? Out.numbers().subtract(*Array.ObjectSize, Array.Number).known()
              : std::nullopt;
      Room && *Room / Size < *Array.ItemsRead) {
    NoteEnd(report(Position, formatv("has {0}, but {1}",
                                     counted(*Room / Size, "element"), Reads)),
            *Room / Size);
    Out.lastClaim().NeedsRanks = !Call.routine().Sides.empty() && *Room >= Size;
    return;
  }

  for (auto [Entry, Item] : llvm::enumerate(Array.Items)) {
    const bool IsUnused =
        Expected.Plays == Role::Displacements && isEmptyBlock(Position, Entry);
    if (Item.Kind == flow::Value::Form::Unset && !IsUnused &&
        Expected.Type != mpi::ArgumentType::Datatype)
      NoteEnd(report(Position,
                     formatv("has no value in element {0}, but {1}",
                             ordinal(Call, Entry), Reads),
                     absenceOf(Array, Call)),
              Entry);
    else if (HoldsCounts && Item.known() && Item.known() < 0)
      report(Position, formatv("has the negative count {0} in element {1}",
                               *Item.known(), ordinal(Call, Entry)));
    else
      continue;
    Out.lastClaim().NeedsRanks = !Call.routine().Sides.empty() && Entry > 0;
    return;
  }
}

void ArgumentChecker::checkParameter(int Position) {
  const mpi::Parameter &Expected = Call.routine().Parameters[Position];
  const Argument &Actual = Call.Arguments[Position];
  const bool IsCount = llvm::is_contained(
      {Role::Count, Role::Counts, Role::BlockLength, Role::BlockLengths,
       Role::Dimensions, Role::Partitions},
      Expected.Plays);
  if (Expected.Type > mpi::ArgumentType::Datatype)
    return;
  if (Expected.Passed == mpi::Passing::Value) {
    if (IsCount && Actual.Kind == flow::Value::Form::Unset)
      report(Position, "is used as a count before it has a value",
             absenceOf(Actual, Call));
    else if (IsCount && Actual.known() && Actual.known() < 0)
      report(Position, formatv("is {0}, but a count must not be negative",
                               *Actual.known()));
  } else if (Expected.Passed == mpi::Passing::In) {
    checkArray(Position, IsCount);
  } else if (Actual.known() == 0 &&
             Call.routine().Kind != Action::GetContents) {
    report(Position, formatv("is null, but {0} writes its result there",
                             Call.routine().Name));
  }
}

void ArgumentChecker::checkBuffer(const Transfer &T) {
  if (!T.Buffer)
    return;
  if (T.Buffer->is(ir::Special::InPlace))
    report(T.Side->Buffer, formatv("is not allowed as this buffer of {0}",
                                   Call.routine().Name));
  else if (T.Buffer->known() == 0 && T.movesData() && T.Copies.known() &&
           T.Start.known() && T.datatype() && T.datatype()->Named)
    report(T.Side->Buffer,
           formatv("{0}, but is to hold {1} x {2}", isNull(), T.Copies.Constant,
                   nameOfType(T)),
           isWrittenIn(Call, T.Side->Buffer, *T.Buffer) ? Claim::Form::Mismatch
                                                        : Claim::Form::Missing);
}

void ArgumentChecker::checkInPlaceAtRoot() {
  // Any other function may be one that only the root calls, though that is less
  // likely if it asks for its rank.
  const bool KnowsRanks =
      flow::rootOf(Call.In)->Function->IsMain ||
      (Call.Rank.Symbolic &&
       flow::decides(Call.PathCondition, *Call.Rank.Symbolic));
  auto AsksForRank = [&](const CallFact *Other) {
    return Other->routine().Kind == Action::CommRank &&
           Other->Rank == Call.Rank;
  };
  for (const mpi::Side &Side : Call.routine().Sides)
    if (Side.WithInPlace == mpi::InPlace::IgnoredAtRoot &&
        Call.Arguments[Side.Buffer].is(ir::Special::InPlace) &&
        (KnowsRanks || llvm::any_of(Out.Facts.Calls, AsksForRank)) &&
        flow::admitsWorker(Call, Call.PathCondition)) {
      report(
          Side.Buffer,
          formatv("is for the root of {0} alone, but other ranks pass it too",
                  Call.routine().Name),
          Claim::Form::Mismatch, KnowsRanks ? Level::Default : Level::Strict);
      Out.lastClaim().NeedsRanks = true;
    }
}

Number ArgumentChecker::excessOfSubarray(size_t Dimension) const {
  flow::Int Excess;
  for (const Role Array : {Role::Starts, Role::Subsizes, Role::Sizes}) {
    const llvm::ArrayRef<flow::Operand> Items = Call.find(Array)->Items;
    if (Dimension >= Items.size() ||
        Items[Dimension].Kind != flow::Value::Form::Integer)
      return std::nullopt;
    Excess = Out.numbers().addMultiple(Excess, Items[Dimension].Number,
                                       Array == Role::Sizes ? -1 : 1);
  }
  return Excess.known();
}

void ArgumentChecker::checkSubarray() {
  const mpi::Routine &Routine = Call.routine();
  for (size_t D = 0; D < Call.find(Role::Subsizes)->Items.size(); ++D) {
    const Number Size = item(Role::Sizes, D), Subsize = item(Role::Subsizes, D);
    const Number Start = item(Role::Starts, D);
    if (Subsize && *Subsize < 1)
      report(Routine.find(Role::Subsizes),
             formatv("is {0} in dimension {1}, but must be at least 1",
                     *Subsize, ordinal(Call, D)));
    else if (Size && Subsize > Size)
      report(Routine.find(Role::Subsizes),
             formatv("is {0} in dimension {1}, but the array has only {2}",
                     *Subsize, ordinal(Call, D), *Size));
    else if (Start && *Start < 0)
      report(Routine.find(Role::Starts),
             formatv("is {0} in dimension {1}, but must not be negative",
                     *Start, ordinal(Call, D)));
    else if (Size && typemap::add(Start, Subsize) > Size)
      report(Routine.find(Role::Starts),
             formatv("is {0} in dimension {1}, so {2} elements end past the "
                     "array's {3}; starts count from 0",
                     *Start, ordinal(Call, D), *Subsize, *Size));
    else if (const Number Excess = excessOfSubarray(D); Excess > 0)
      report(Routine.find(Role::Starts),
             formatv("puts the end of dimension {0} past that of the array, by "
                     "{1}; starts count from 0",
                     ordinal(Call, D), *Excess));
    else
      continue;
    return;
  }
}

void ArgumentChecker::checkDarray() {
  const mpi::Library &Library = unitOf(Call).Library;
  const mpi::Routine &Routine = Call.routine();
  const size_t Dimensions = Call.find(Role::GridSizes)->Items.size();
  Number Processes = Dimensions > 0 ? Number(1) : std::nullopt;
  for (size_t D = 0; D < Dimensions; ++D) {
    const Number Along = item(Role::GridSizes, D), Size = item(Role::Sizes, D);
    const Number Block = item(Role::DistributionArguments, D);
    Processes = typemap::multiply(Processes, Along);
    if (const Number Covered = typemap::multiply(Block, Along);
        item(Role::Distributions, D) == Library.DistributeBlock && Block > 0 &&
        Covered && Covered < Size)
      report(Routine.find(Role::DistributionArguments),
             formatv("gives blocks of {0} to {1} processes in dimension {2}, "
                     "which has {3} elements",
                     *Block, *Along, ordinal(Call, D), *Size));
  }
  if (const Number Size = Call.known(Role::GridSize);
      Size && Processes && Size != Processes)
    report(Routine.find(Role::GridSizes),
           formatv("makes a grid of {0} processes, but there are {1}",
                   *Processes, *Size));
}

void rules::checkArguments(const CallFact &Call, Transfers Sides,
                           Reporter &Out) {
  ArgumentChecker Checker(Call, Out);
  const mpi::Routine &Routine = Call.routine();
  auto Uses = [](const mpi::Side &S, int Position) {
    return llvm::is_contained({S.Count, S.Displacements, S.Type}, Position);
  };
  for (int Position = 0; Position < int(Call.Arguments.size()); ++Position)
    if (llvm::none_of(Routine.Sides,
                      [&](const mpi::Side &S) { return Uses(S, Position); }) ||
        llvm::any_of(Sides, [&](const Transfer &T) {
          return T.IsCertain && Uses(*T.Side, Position);
        }))
      Checker.checkParameter(Position);
  for (const Transfer &T : Sides)
    if (T.IsCertain)
      Checker.checkBuffer(T);

  Checker.checkInPlaceAtRoot();
  if (Routine.Kind == Action::Subarray)
    Checker.checkSubarray();
  if (Routine.Kind == Action::Darray)
    Checker.checkDarray();
  if (const flow::Datatype *Type = Routine.Kind == Action::GetContents
                                       ? Call.find(Role::Type)->datatype()
                                       : nullptr;
      Type && Type->Named && !Type->isNull())
    Checker.report(Routine.find(Role::Type),
                   "is a predefined type, which has no contents");
}
