// A path has many decisions, and a fault on it needs few of them. In
//
//   if (wide) type = MPI_DOUBLE;
//   if (verbose) ...
//   MPI_Send(floats, n, type, ...);
//
// it needs `wide` alone, which tells it from the paths without the fault.

#ifndef MPITC_FLOW_PROVE_CONDITIONS_H
#define MPITC_FLOW_PROVE_CONDITIONS_H

#include "flow/domain/Path.h"

namespace mpitc::flow {

/// The other paths through one place.
struct Outcomes {
  llvm::SmallVector<Path, 4> Passing, Failing;

  /// Whether the fault is there whichever way \p D goes.
  bool failsEitherWay(const Decision &D) const;
};

/// The decisions of \p Faulty that tell it from the passing paths, and those
/// that it must get through after them; newest first. Nothing if some passing
/// path cannot be told from it.
std::optional<llvm::SmallVector<Path, 4>>
findConditions(Path Faulty, const Outcomes &Others, Reasoner &Logic);

/// Whether only paths with the decision \p Earlier come to the branch of \p
/// Later.
bool guards(const Decision &Earlier, const Decision &Later);

} // namespace mpitc::flow

#endif // MPITC_FLOW_PROVE_CONDITIONS_H
