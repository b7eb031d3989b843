// Proves that one symbolic length is above another.

#ifndef MPITC_RULES_COMMON_EXCESS_H
#define MPITC_RULES_COMMON_EXCESS_H

#include "rules/common/Reporter.h"

namespace mpitc::rules {

/// The path of \p Call, on which the communicator has its assumed size.
flow::Path withAssumedSize(const flow::CallFact &Call, Reporter &Out);

/// Whether \p Excess is above zero whenever the count \p Count is.
bool isPositive(flow::Int Excess, flow::Int Count, const flow::CallFact &Call,
                Reporter &Out);

/// Whether \p End is a constant above \p Size, but for being read later.
/// Unknown code may have changed a length since, but no program relies on its
/// having shrunk by just a constant.
bool exceedsAsReadAgain(flow::Int End, flow::Int Size, flow::Algebra &Numbers);

/// Whether \p Taken has chosen by comparing a factor of \p Length with another
/// unknown.
bool isWeighed(flow::Int Length, flow::Path Taken, flow::Algebra &Numbers);

} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_EXCESS_H
