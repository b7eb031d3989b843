#include "rules/common/Policy.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Assumption;
using enum Assumption::Form;

namespace {
struct Row {
  Assumption::Form Kind;
  std::optional<Level> AtMost;
  /// `%` stands for "true" or "false".
  llvm::StringLiteral Text;
};
} // namespace

constexpr Level Default = Level::Default, Strict = Level::Strict;
constexpr std::nullopt_t Silent = std::nullopt;

// docs/figures.md has the counts of true and false findings behind these.
static constexpr Row Rows[] = {
    {NamedAllocator, Default,
     "this call returns the bytes that it is asked for"},
    {SizeFromSetters, Default,
     "the memory that is allocated here keeps its size"},
    {SizeAsAllocated, Default,
     "the memory that is allocated here keeps its size"},
    {TypeFromSetters, Default,
     "the pointer always leads to what it is given here"},
    {HandleFromSlot, Default, "the stored handle is always one like this"},
    {SampledBlock, Default,
     "the arrays keep what one iteration stores in them"},
    {TwoRanks, Default, "the communicator has more than one rank"},
    {SmallJob, Default, "the program is meant to run on a few ranks too"},
    {UnlimitedRanks, Silent, "the program may run on that many ranks"},
    {RootCalls, Default, "the root makes this call too"},
    {RootIsNoWorker, Silent, "this call is not for the other ranks alone"},
    {PeersAlike, Default, "the peers make this call with the same counts"},
    {MirroredCounts, Default,
     "counts with mirrored names are equal at the two ends"},
    {FreeInput, Default, "the rank or the input can make this condition %"},
    {BranchTaken, Default, "this condition can be %"},
    {BranchRepeats, Silent, "this condition can be % in a later iteration"},
    {CallRepeats, Default, "the loop makes this call more than once"},
    {MovedOnce, Default, "the next member is not meant to be moved twice"},
    {NamedForBytes, Default, "the count is in bytes, as its name says"},
    {GenericTemplate, Default,
     "the template is meant for any type, as this one is"},
    {CalleeReturns, Strict, "this call returns"},
    {AnyTarget, Default, "this call reaches an implementation that uses MPI"},
    {SomeTarget, Silent, "this call reaches that one of its implementations"},
    {CallerTakesBranch, Silent, "this condition can be % for this caller"},
    {NoCaseMatches, Silent, "no case of this test matches"},
    {UnrelatedConditions, Silent,
     "this condition can be % whatever later ones are"},
    {UnrelatedGuard, Silent,
     "this condition can be % although the value is missing"},
    {AbsentType, Silent,
     "the size of a type that was not found makes this condition %"},
    {NoCaller, Silent,
     "a caller that was not followed can make this condition %"},
    {Merged, Silent, "paths that were merged lead here"},
    {Widened, Silent,
     "a loop that was not run to its end can make this condition %"},
};

static const Row &rowOf(const Assumption &Each) {
  return *llvm::find_if(Rows,
                        [&](const Row &R) { return R.Kind == Each.Kind; });
}

std::optional<Level> rules::levelOf(const flow::Proof &Result, Level Severity) {
  if (Result.Answer != flow::Proof::Form::Holds)
    return std::nullopt;
  for (const Assumption &Each : Result.Assumed) {
    if (!rowOf(Each).AtMost)
      return std::nullopt;
    Severity = std::max(Severity, *rowOf(Each).AtMost);
  }
  return Severity;
}

void rules::noteAssumptions(Finding &Found, const flow::Proof &Result) {
  for (const Assumption &Each : Result.Assumed) {
    const auto [Before, After] = rowOf(Each).Text.split('%');
    const char *Outcome = !rowOf(Each).Text.contains('%') ? ""
                          : Each.Holds                    ? "true"
                                                          : "false";
    Found.note(Each.Where.File ? Each.Where : Found.Where,
               ("assuming that " + Before + Outcome + After).str());
    Found.PresumesSize |= Each.Kind == SizeFromSetters;
    Found.PresumesHandle |= Each.Kind == HandleFromSlot;
  }
}
