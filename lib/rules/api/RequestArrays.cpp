// MPI writes requests and statuses through plain pointers, and Fortran declares
// them as plain integers, so nothing holds their number against their memory.

#include "flow/prove/Excess.h"
#include "rules/api/Api.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Int;
using mpi::Role;

static const flow::Argument *countOfRequests(const flow::CallFact &Call) {
  const mpi::Action Kind = Call.routine().Kind;
  return Kind == mpi::Action::Complete || Kind == mpi::Action::Start
             ? Call.find(Role::Count)
             : nullptr;
}

/// Fortran's bindings declare MPI_STATUS_IGNORE and its like as variables.
static bool isSentinel(const flow::Object &Memory) {
  return Memory.Declared && llvm::StringRef(Memory.Declared->Name)
                                .ends_with_insensitive("_ignore");
}

static void checkRoom(const flow::CallFact &Call, int Position, Int Count,
                      int64_t Each, const char *Noun, Reporter &Out) {
  const flow::Argument &Array = Call.Arguments[Position];
  // A dummy's declaration says little where a caller's array may be longer.
  if (!Array.ObjectSize || Each == 0 || isSentinel(*Array.object()) ||
      (Array.object()->Kind == flow::Object::Form::Foreign &&
       !(Count.known() > 1 && Array.ObjectSize->known() > Each)))
    return;
  flow::Algebra &Numbers = Out.numbers();
  const Int Room = Numbers.subtract(*Array.ObjectSize, Array.Number);
  if (!isPositive(Numbers.subtract(Numbers.addMultiple({}, Count, Each), Room),
                  Count, Call, Out.Facts))
    return;
  Blame At = Blame(Call).onArgument(Position);
  if (const flow::Argument *Given = countOfRequests(Call))
    At = At.with(*Given);
  Finding &Found = Out.report(
      At, Check::InvalidArgument, Level::Default,
      formatv("{0} is too short for the {1} that {2} {3}",
              nameOfArgument(At, Position),
              Count == Int{1} ? std::string(Noun)
              : Count.known() ? formatv("{0} {1}", Count.Constant, Noun).str()
                              : Noun,
              Call.routine().Name,
              Call.routine().Parameters[Position].Passed == mpi::Passing::Out
                  ? "writes"
                  : "takes"),
      Claim::Form::Excess);
  noteObject(Found, Array);
  Out.lastClaim().restOn(Array.object()->Assumed);
  Out.lastClaim().NeedsRanks = llvm::any_of(
      allFactors(Numbers.subtract(Count, Room)), [](const flow::Symbol *S) {
        return S->Kind == flow::Symbol::Form::Size;
      });
}

void rules::checkRequestArrays(const flow::CallFact &Call, Reporter &Out) {
  const mpi::Routine &Routine = Call.routine();
  const ir::Unit &Unit = unitOf(Call);
  const flow::Argument *Count = countOfRequests(Call);
  if (Unit.Library.IsStub ||
      (Count && Count->Kind != flow::Value::Form::Integer))
    return;
  const bool IsPlural = Count && Count->known() != 1;
  if (Count)
    checkRoom(Call, Routine.find(Role::Request), Count->Number, Unit.HandleSize,
              IsPlural ? "requests" : "request", Out);
  const int Status = Routine.find(Role::Status);
  if (Status == mpi::Absent ||
      Routine.Parameters[Status].Passed != mpi::Passing::Out)
    return;
  // MPICH's status is one integer shorter than that of the tool's bindings, so
  // a size that is no multiple of theirs may be written for that library.
  int64_t Size = Unit.StatusSize;
  if (const std::optional<Int> Whole = Call.Arguments[Status].ObjectSize;
      Unit.IsFortran && Whole &&
      (!Out.numbers().divideExactly(*Whole, Size) ||
       Whole->known().value_or(1) % (Size - Unit.IntegerSize) == 0))
    Size -= Unit.IntegerSize;
  // The routines that complete some requests write no more statuses than that.
  const bool WritesAll = Count && Routine.takesStatuses() &&
                         llvm::StringRef(Routine.Name).ends_with("all");
  checkRoom(Call, Status, WritesAll ? Count->Number : Int{1}, Size,
            WritesAll && IsPlural ? "statuses" : "status", Out);
}
