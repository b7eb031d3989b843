// Counts the MPI calls that could be checked, and says why others could not. A
// call is resolved if, on every path that reaches it, its datatypes and the
// types of its buffers are known. Counts need not be.

#ifndef MPITC_RULES_COVERAGE_H
#define MPITC_RULES_COVERAGE_H

#include "rules/Run.h"
#include <map>

namespace mpitc::rules {

/// Empty if the call is resolved on this path.
llvm::StringRef whyUnresolved(const flow::CallFact &Call,
                              flow::Algebra &Numbers);

/// A call counts once, however many units, instantiations and paths it has.
class CoverageTable {
public:
  void addReached(const ir::Call &Site, llvm::StringRef Unresolved);
  /// Adds the calls that were never reached.
  std::vector<CallCoverage> finish(const ir::Program &Whole);

private:
  CallCoverage &entry(ir::Span Where, const mpi::Routine &Routine,
                      llvm::StringRef IfNew);

  std::map<std::tuple<llvm::StringRef, uint32_t, llvm::StringRef>, CallCoverage>
      Calls;
};

} // namespace mpitc::rules

#endif // MPITC_RULES_COVERAGE_H
