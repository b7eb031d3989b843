// Differences that are the fault of one version of a library, and that the
// model therefore does not follow.

#ifndef MPITC_TEST_ORACLE_DEFECTS_H
#define MPITC_TEST_ORACLE_DEFECTS_H

#include "Trial.h"

namespace mpitc::oracle {

/// Describes the defect that causes \p Found in \p Tried; null if none does.
const char *explain(const Trial &Tried, Difference Found);

} // namespace mpitc::oracle

#endif // MPITC_TEST_ORACLE_DEFECTS_H
