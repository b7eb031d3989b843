// What kept a scan from being complete, and so makes it exit with 2.

#ifndef MPITC_REPORT_FAILURES_H
#define MPITC_REPORT_FAILURES_H

#include "diagnostics/Results.h"
#include "scan/Scan.h"

namespace mpitc::report {

struct Failure {
  /// As it is shown; empty unless a file was not fully analysed.
  std::string File;
  /// May have several lines.
  std::string Cause;
};

/// One for each file that was not fully analysed.
std::vector<Failure> failuresOf(llvm::ArrayRef<inputs::Job> Jobs,
                                llvm::ArrayRef<scan::ScannedFile> Scanned,
                                const diagnostics::Results &Checked);

void printFailures(llvm::ArrayRef<Failure> Failures, llvm::raw_ostream &Out);

} // namespace mpitc::report

#endif // MPITC_REPORT_FAILURES_H
