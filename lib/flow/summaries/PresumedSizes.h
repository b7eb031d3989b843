// Gives a block that is out of sight its size, by the formula of the slot that
// its pointer was read from; see Allocations.h.

#ifndef MPITC_FLOW_SUMMARIES_PRESUMEDSIZES_H
#define MPITC_FLOW_SUMMARIES_PRESUMEDSIZES_H

#include "flow/mpi/MpiCalls.h"
#include "flow/summaries/Allocations.h"

namespace mpitc::flow {

void presumeSize(const Object &Block, Allocations &Allocated, const State &S,
                 Memory &Store, Domain &Values);

/// See Argument::OnceGiven.
llvm::ArrayRef<PresumedSize> sizesFromEachSetter(const Object &Block,
                                                 Allocations &Allocated,
                                                 const State &S, Memory &Store,
                                                 Domain &Values);

} // namespace mpitc::flow

#endif // MPITC_FLOW_SUMMARIES_PRESUMEDSIZES_H
