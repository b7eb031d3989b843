// A path takes both ways at each branch on an unknown, so it may hold both
// `rank % 2 == 0` and `rank & 1`. Where conditions depend only on the rank, the
// size and one input, this looks for numbers that satisfy them all.

#ifndef MPITC_FLOW_PROVE_WITNESS_H
#define MPITC_FLOW_PROVE_WITNESS_H

#include "flow/domain/Facts.h"

namespace mpitc::flow {

/// Whether whoever starts the program chooses all that the \p Conditions test,
/// and each thing by itself.
bool areFree(llvm::ArrayRef<Path> Conditions);

/// Whether small values of what the free \p Conditions test satisfy all that
/// \p Whole says about them.
bool hasWitness(llvm::ArrayRef<Path> Conditions, Path Whole);

/// Whether \p D tests a rank, and so may go another way in another process.
bool testsRank(const Decision &D);
/// Whether \p Number is computed from a rank, or from one that was stored.
bool involvesRank(Int Number, const WholeProgram &Whole);

} // namespace mpitc::flow

#endif // MPITC_FLOW_PROVE_WITNESS_H
