// The lines at the end of a scan: what was found, and how much could be
// checked.

#ifndef MPITC_REPORT_SUMMARY_H
#define MPITC_REPORT_SUMMARY_H

#include "diagnostics/Results.h"
#include "scan/Scan.h"

namespace mpitc::report {

/// Of the MPI calls with a datatype.
struct CallCounts {
  size_t Seen = 0, Resolved = 0;
  /// Not among those seen: see CallCoverage::IsDormant.
  size_t Dormant = 0;
};
CallCounts countCalls(const diagnostics::Results &Checked);

void printSummary(llvm::ArrayRef<scan::ScannedFile> Scanned, size_t Failures,
                  const diagnostics::Results &Checked, llvm::raw_ostream &Out);

} // namespace mpitc::report

#endif // MPITC_REPORT_SUMMARY_H
