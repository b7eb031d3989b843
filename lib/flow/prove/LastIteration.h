// A loop that counts up to its bound, and is not left early, does reach it. So
// what holds in its last iteration is sure to happen.

#ifndef MPITC_FLOW_PROVE_LASTITERATION_H
#define MPITC_FLOW_PROVE_LASTITERATION_H

#include "flow/domain/Path.h"

namespace mpitc::flow {

/// The counter in \p Value of the outermost such loop, or null.
const Symbol *firstCounter(Int Value);

/// \p Value when the loops whose counters it holds are at their ends. Nothing
/// if it holds none, or if the last iteration need not take the path.
std::optional<Int> inLastIteration(Int Value, Path PathCondition,
                                   Reasoner &Logic, Algebra &Numbers);

} // namespace mpitc::flow

#endif // MPITC_FLOW_PROVE_LASTITERATION_H
