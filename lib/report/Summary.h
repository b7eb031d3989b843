// The lines at the end of a scan: what was found, and how much could be
// checked.

#ifndef MPITC_REPORT_SUMMARY_H
#define MPITC_REPORT_SUMMARY_H

#include "scan/Account.h"

namespace mpitc::report {

constexpr llvm::StringLiteral StandInRemark =
    "no MPI library was found, so C and C++ were checked against the tool's "
    "own mpi.h; to use yours, name its compiler wrapper in MPICC or MPICXX, or "
    "pass -- -I FOLDER";

/// "USE_GPU (12), DEBUG (3) and 2 more", with the calls that each leaves out.
std::string nameLeavingMacros(const scan::Account &Taken);

/// \p Failures is the number of files that were not fully analysed.
void printSummary(llvm::ArrayRef<scan::ScannedFile> Scanned, size_t Failures,
                  const scan::Variation &Varied, const scan::Account &Taken,
                  llvm::raw_ostream &Out);

} // namespace mpitc::report

#endif // MPITC_REPORT_SUMMARY_H
