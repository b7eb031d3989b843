// Only the root of a gather, a scatter or a reduction uses one side of the
// call, and the other ranks may pass anything there. This tells who makes a
// call.

#ifndef MPITC_FLOW_PROVE_ROOTS_H
#define MPITC_FLOW_PROVE_ROOTS_H

#include "flow/domain/Facts.h"

namespace mpitc::flow {

enum class RootStatus : uint8_t {
  No,
  /// Some unknown, which may be the rank, is not the root.
  Unlikely,
  Perhaps,
  Yes,
};

/// Whether some process on the path of \p Call is the root.
RootStatus isRoot(const CallFact &Call, const mpi::Side &Side,
                  Algebra &Numbers);

/// Whether `Subject == Value` says that one unknown, such as a rank, is \p
/// Peer.
bool equatesWith(const Sum &Subject, int64_t Value, Int Peer, Algebra &Numbers);

/// Whether the path of \p Call has found a stored rank to be that of its root.
bool hasRootsStoredRank(const CallFact &Call, const WholeProgram &Whole);

/// Whether a process that is not the root of \p Call is sure to take the path,
/// as all its tests are of the rank or the size and allow one.
bool admitsWorker(const CallFact &Call, Path PathCondition);

/// Whether \p Side has a null buffer, or a count that is written as zero.
bool isLeftEmpty(const CallFact &Call, const mpi::Side &Side);

/// Whether the root's \p Side looks like what a worker fills in: nothing, or a
/// variable of one element.
bool mayBePlaceholder(const CallFact &Call, const mpi::Side &Side);

/// Whether that buffer is a variable that its function has a use for, and the
/// same path gives the root a true buffer in another such call.
bool isAmongResults(const CallFact &Call, const mpi::Side &Side,
                    const Trace &Facts);

/// Whether the function that makes \p Call seems to be for workers alone: it
/// has no other use for its placeholder, and another function can be the
/// root's.
bool isWorkersFunction(const CallFact &Call, const mpi::Side &Side,
                       WholeProgram &Whole);

} // namespace mpitc::flow

#endif // MPITC_FLOW_PROVE_ROOTS_H
