// Much of what the analysis knows is only likely: that `my_malloc(n)` returns n
// bytes, or that a job has two ranks. Such a belief is kept beside the value or
// the path that rests on it, so that it never passes for a fact.

#ifndef MPITC_FLOW_DOMAIN_ASSUMPTIONS_H
#define MPITC_FLOW_DOMAIN_ASSUMPTIONS_H

#include "ir/Source.h"

namespace mpitc::flow {

struct Assumption {
  /// rules/common/Policy.cpp says each in words, and what it costs a finding.
  enum class Form : uint8_t {
    // These travel with values.
    NamedAllocator,
    SizeFromSetters,
    /// The same where the call's own function has allocated the block.
    SizeAsAllocated,
    TypeFromSetters,
    HandleFromSlot,
    SampledBlock,
    // These are about other processes.
    TwoRanks,
    SmallJob,
    UnlimitedRanks,
    RootCalls,
    RootIsNoWorker,
    PeersAlike,
    MirroredCounts,
    // These are about the path.
    FreeInput,
    BranchTaken,
    BranchRepeats,
    CallRepeats,
    /// A member that has a call of its own is not meant to go with another.
    MovedOnce,
    NamedForBytes,
    GenericTemplate,
    CalleeReturns,
    AnyTarget,
    SomeTarget,
    CallerTakesBranch,
    NoCaseMatches,
    UnrelatedConditions,
    UnrelatedGuard,
    AbsentType,
    // These stand for what a budget has cost.
    NoCaller,
    Merged,
    Widened,
  };

  Form Kind = Form::Merged;
  ir::Span Where;
  /// The outcome of a condition.
  bool Holds = true;
  /// Values share immutable lists.
  const Assumption *Next = nullptr;

  bool isSame(const Assumption &Other) const {
    return Kind == Other.Kind && Where.key() == Other.Where.key();
  }
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_DOMAIN_ASSUMPTIONS_H
