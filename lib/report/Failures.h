// What kept a scan from being complete, and so makes it exit with 2.

#ifndef MPITC_REPORT_FAILURES_H
#define MPITC_REPORT_FAILURES_H

#include "scan/Account.h"

namespace mpitc::report {

struct Failure {
  /// As it is shown; empty unless a file was not fully analysed.
  std::string File;
  /// May have several lines.
  std::string Cause;
  /// Names the cause in a baseline; empty if none can accept it.
  std::string Key;
  /// By resolved path, the calls that it has cost.
  std::map<std::string, int64_t> Costs;
};

/// One for each cause, and one if the flags leave out every call.
std::vector<Failure> failuresOf(const scan::Account &Taken);

void printFailures(llvm::ArrayRef<Failure> Failures, llvm::raw_ostream &Out);

} // namespace mpitc::report

#endif // MPITC_REPORT_FAILURES_H
