// Turns the findings of all roots into the list that is shown.

#ifndef MPITC_RULES_SETTLE_H
#define MPITC_RULES_SETTLE_H

#include "rules/Finding.h"
#include <set>

namespace mpitc::rules {

/// Orders the findings, and keeps the first of each cause.
void settle(std::vector<Finding> &Findings);

/// Two findings may ask for the same change, which must be made once. Takes the
/// edits in \p Known out of \p Remedy, and adds the others there.
void dropKnownEdits(Fix &Remedy, std::set<std::string> &Known);

} // namespace mpitc::rules

#endif // MPITC_RULES_SETTLE_H
