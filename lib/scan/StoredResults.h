// The results of the rules depend on nothing but the units, so a rescan that
// gets the same units need not run the engine. If some have changed, it runs
// only the roots that have read them, and recalls the others.

#ifndef MPITC_SCAN_STOREDRESULTS_H
#define MPITC_SCAN_STOREDRESULTS_H

#include "diagnostics/Results.h"
#include "ir/Program.h"
#include "scan/Scan.h"

namespace mpitc::scan {

/// As rules::checkProgram(). \p Link makes the program from the units of \p
/// Parsed, and always in the same way for one subject. \p Subject tells this
/// check from those of other projects and configurations, and stays the same
/// through an edit.
diagnostics::Results checkOrRecall(llvm::function_ref<ir::Program()> Link,
                                   llvm::ArrayRef<const ScannedFile *> Parsed,
                                   llvm::StringRef Subject, bool ListsTypes,
                                   const ScanOptions &Options,
                                   bool GivesUp = false);

} // namespace mpitc::scan

#endif // MPITC_SCAN_STOREDRESULTS_H
