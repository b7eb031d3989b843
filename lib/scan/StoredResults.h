// The results of the rules depend on nothing but the units, so a rescan that
// gets the same units need not run the engine. The cache keeps the last results
// of each list of files.

#ifndef MPITC_SCAN_STOREDRESULTS_H
#define MPITC_SCAN_STOREDRESULTS_H

#include "diagnostics/Results.h"
#include "scan/Scan.h"

namespace mpitc::scan {

/// As rules::checkProgram() on the units of \p Parsed. \p Stored may be null.
diagnostics::Results checkOrRecall(llvm::ArrayRef<ScannedFile> Parsed,
                                   bool HasMore, bool ListsTypes,
                                   Cache *Stored);

} // namespace mpitc::scan

#endif // MPITC_SCAN_STOREDRESULTS_H
