// Prints findings as compilers print warnings, each with its line of code.

#ifndef MPITC_REPORT_TEXT_H
#define MPITC_REPORT_TEXT_H

#include "diagnostics/Results.h"
#include "scan/Account.h"

namespace mpitc::report {

void printFindings(llvm::ArrayRef<diagnostics::Finding> Findings,
                   bool WithPictures, FileStore &Files, llvm::raw_ostream &Out);

void printTypes(llvm::ArrayRef<diagnostics::DecodedType> Types,
                FileStore &Files, llvm::raw_ostream &Out);
/// One line for each call that is not resolved, with the reason.
void printUnresolved(llvm::ArrayRef<diagnostics::CallCoverage> Calls,
                     const scan::Account &Taken, FileStore &Files,
                     llvm::raw_ostream &Out);

} // namespace mpitc::report

#endif // MPITC_REPORT_TEXT_H
