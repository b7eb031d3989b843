// The lines at the end of a scan: what was found, and how much could be
// checked.

#ifndef MPITC_REPORT_SUMMARY_H
#define MPITC_REPORT_SUMMARY_H

#include "project/Scan.h"
#include "rules/Run.h"

namespace mpitc::report {

/// Prints why each file that was not fully analysed was not, and returns how
/// many there are.
size_t printFailures(llvm::ArrayRef<project::Job> Jobs,
                     llvm::ArrayRef<project::ScannedFile> Scanned,
                     const rules::Results &Checked, llvm::raw_ostream &Out);

void printSummary(llvm::ArrayRef<project::ScannedFile> Scanned, size_t Failures,
                  const rules::Results &Checked, llvm::raw_ostream &Out);

} // namespace mpitc::report

#endif // MPITC_REPORT_SUMMARY_H
