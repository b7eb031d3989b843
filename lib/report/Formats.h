// The reports besides text. docs/ci.md describes each; what those for programs
// hold may grow, but not change.

#ifndef MPITC_REPORT_FORMATS_H
#define MPITC_REPORT_FORMATS_H

#include "report/Failures.h"

namespace mpitc::report {

struct Report {
  const diagnostics::Results &Checked;
  llvm::ArrayRef<Failure> Failures;
  const scan::Account &Taken;
  size_t FileCount = 0;
  FileStore &Files;
};

void printJson(const Report &Whole, llvm::raw_ostream &Out);
/// SARIF 2.1.0.
void printSarif(const Report &Whole, llvm::raw_ostream &Out);
/// Workflow commands of GitHub Actions.
void printGitHub(const Report &Whole, llvm::raw_ostream &Out);
/// A code quality report of GitLab.
void printGitLab(const Report &Whole, llvm::raw_ostream &Out);
/// One page for a browser, which needs no other file.
void printHtml(const Report &Whole, llvm::raw_ostream &Out);

} // namespace mpitc::report

#endif // MPITC_REPORT_FORMATS_H
