// The lines at the end of a scan: what was found, and how much could be
// checked.

#ifndef MPITC_REPORT_SUMMARY_H
#define MPITC_REPORT_SUMMARY_H

#include "project/Scan.h"
#include "rules/Run.h"

namespace mpitc::report {

/// Something that keeps a scan from being complete.
struct Failure {
  /// As it is shown; empty unless a file was not fully analysed.
  std::string File;
  /// May have several lines.
  std::string Cause;
};

/// One for each file that was not fully analysed.
std::vector<Failure> failuresOf(llvm::ArrayRef<project::Job> Jobs,
                                llvm::ArrayRef<project::ScannedFile> Scanned,
                                const rules::Results &Checked);

void printFailures(llvm::ArrayRef<Failure> Failures, llvm::raw_ostream &Out);

/// Of the MPI calls with a datatype.
struct CallCounts {
  size_t Seen = 0, Resolved = 0;
  /// Not among those seen: see CallCoverage::IsDormant.
  size_t Dormant = 0;
};
CallCounts countCalls(const rules::Results &Checked);

void printSummary(llvm::ArrayRef<project::ScannedFile> Scanned, size_t Failures,
                  const rules::Results &Checked, llvm::raw_ostream &Out);

} // namespace mpitc::report

#endif // MPITC_REPORT_SUMMARY_H
