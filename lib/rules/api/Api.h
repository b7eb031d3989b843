// Some calls are wrong whatever memory they describe: a count is negative, an
// address has lost bits, or the routine no longer exists. These rules find
// them.

#ifndef MPITC_RULES_API_API_H
#define MPITC_RULES_API_API_H

#include "ir/Program.h"
#include "rules/common/Reporter.h"
#include "rules/common/Transfer.h"

namespace mpitc::rules {

void checkAddressWidths(const flow::CallFact &Call, Reporter &Out);
void checkCountOverflow(const flow::CallFact &Call, Transfers Sides,
                        Reporter &Out);
void checkArguments(const flow::CallFact &Call, Transfers Sides, Reporter &Out);
void checkRequestArrays(const flow::CallFact &Call, Reporter &Out);
void checkRemovedMarkers(const flow::CallFact &Call, Reporter &Out);
void checkLibraryDefects(const flow::CallFact &Call, Transfers Sides,
                         Reporter &Out);
void checkObsoleteUses(const ir::Program &Whole, std::vector<Finding> &Out);

/// The integers that the pointer at \p Position leads to, if they are of
/// another width than MPI reads or writes there; or null.
const layout::Type *integersOfOtherWidth(const flow::CallFact &Call,
                                         int Position);

} // namespace mpitc::rules

#endif // MPITC_RULES_API_API_H
