// A handle is a plain value, so nothing stops a program from using it before
// its commit, after its free, or never freeing it. These rules follow its life.

#ifndef MPITC_RULES_HANDLES_HANDLES_H
#define MPITC_RULES_HANDLES_HANDLES_H

#include "rules/common/Reporter.h"
#include "rules/common/Transfer.h"

namespace mpitc::rules {

void checkHandles(const flow::CallFact &Call, Transfers Sides, Reporter &Out);
/// Of the whole trace.
void checkLeaks(Reporter &Out);
void checkRepeatedFrees(Reporter &Out);
void checkTypesHandedOn(Reporter &Out);

} // namespace mpitc::rules

#endif // MPITC_RULES_HANDLES_HANDLES_H
