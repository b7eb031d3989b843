// A loop of unknown length leaves nothing known of the arrays that it fills for
// a constructor. But what one iteration puts at one index of each is still a
// block of the type, and can be held against the memory at its address.

#ifndef MPITC_FLOW_MPI_SAMPLES_H
#define MPITC_FLOW_MPI_SAMPLES_H

#include "flow/domain/Domain.h"
#include "flow/domain/Write.h"

namespace mpitc::flow {

/// The blocks at addresses that \p Writes give to the constructor \p Fact.
llvm::ArrayRef<TypeBlock> sampleBlocks(const CallFact &Fact,
                                       llvm::ArrayRef<Write> Writes,
                                       Domain &Values);

} // namespace mpitc::flow

#endif // MPITC_FLOW_MPI_SAMPLES_H
