// MPI may use the buffer of a nonblocking call until its request completes.
// These keep the list of such transfers, and record a buffer that ends its life
// before. Anything that might complete a transfer counts as having done so.

#ifndef MPITC_FLOW_MPI_REQUESTS_H
#define MPITC_FLOW_MPI_REQUESTS_H

#include "flow/memory/State.h"
#include "flow/mpi/Recording.h"

namespace mpitc::flow {

void startTransfer(const CallFact &Call, State &S);
/// Records the buffers of \p Call that its path has freed already.
void noteFreedBuffers(const CallFact &Call, const State &S, Recording &Log);

/// Raises the progress of all pending transfers to \p Reached.
void advanceTransfers(Progress Reached, State &S);

/// \p Memory ends its life, as \p Event says.
void endLife(const Object &Memory, MemoryFact Event, State &S, Recording &Log);

/// So do the variables of \p In, and the arrays that Fortran frees with them.
void endLocals(const Activation &In, State &S, Recording &Log);

} // namespace mpitc::flow

#endif // MPITC_FLOW_MPI_REQUESTS_H
