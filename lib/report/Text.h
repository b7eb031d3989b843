// Prints findings as compilers print warnings, each with its line of code.

#ifndef MPITC_REPORT_TEXT_H
#define MPITC_REPORT_TEXT_H

#include "rules/Run.h"
#include "support/Files.h"

namespace mpitc::report {

void printFindings(llvm::ArrayRef<rules::Finding> Findings, bool WithPictures,
                   FileStore &Files, llvm::raw_ostream &Out);

void printTypes(llvm::ArrayRef<rules::DecodedType> Types, FileStore &Files,
                llvm::raw_ostream &Out);
/// One line for each call that is not resolved, with the reason.
void printUnresolved(llvm::ArrayRef<rules::CallCoverage> Calls,
                     FileStore &Files, llvm::raw_ostream &Out);

} // namespace mpitc::report

#endif // MPITC_REPORT_TEXT_H
