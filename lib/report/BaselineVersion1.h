// Entries of the first format name the MPI call and not its caller, and one of
// them stood for all findings with the same cause. Each must go on accepting
// whatever it accepted, until the baseline is written again.

#ifndef MPITC_REPORT_BASELINEVERSION1_H
#define MPITC_REPORT_BASELINEVERSION1_H

#include "report/BaselineEntry.h"

namespace mpitc::report {

/// One for each of the \p Entries that some finding has the identity of.
/// \p PathOf gives the path that the baseline knows a file by.
std::vector<Match>
matchVersion1(llvm::ArrayRef<BaselineEntry> Entries,
              llvm::ArrayRef<diagnostics::Finding> Findings,
              llvm::function_ref<std::string(ir::Span)> PathOf,
              FileStore &Files);

} // namespace mpitc::report

#endif // MPITC_REPORT_BASELINEVERSION1_H
