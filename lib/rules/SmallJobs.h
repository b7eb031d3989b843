// Counts that a loop over the ranks works out are unknown while the size of the
// job is. With a size and a rank they are plain numbers. So a short main
// program is run again as each process of a few small jobs. A program may be
// meant for some sizes only, so a fault must show with each of them that
// reaches its call.

#ifndef MPITC_RULES_SMALLJOBS_H
#define MPITC_RULES_SMALLJOBS_H

#include "rules/common/Reporter.h"

namespace mpitc::rules {

/// Adds to what is \p Proved of \p Facts.
void checkSmallJobs(const flow::Trace &Facts, Verdicts &Proved);

} // namespace mpitc::rules

#endif // MPITC_RULES_SMALLJOBS_H
