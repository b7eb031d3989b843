// Counts the calls that could be checked, and says why others could not. A call
// is resolved if, on every path that reaches it, its datatypes and the types of
// its buffers are known. Counts need not be. A constructor that names elements
// must also lead to such a call. The callers of a wrapper count in place of its
// MPI call.

#ifndef MPITC_RULES_COVERAGE_H
#define MPITC_RULES_COVERAGE_H

#include "diagnostics/Results.h"
#include "flow/domain/Facts.h"
#include "ir/Program.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace mpitc::rules {

/// The part of one trace in the account.
struct ReachedCalls {
  std::vector<diagnostics::CallCoverage> Counted;
  /// The calls on the way to MPI, and MPI's own, whether they count or not.
  std::vector<diagnostics::CallCoverage> Passed;
  /// Each function whose callers count, with a routine that it calls for them.
  std::vector<std::pair<const ir::Function *, const mpi::Routine *>> Wrappers;
  /// The constructors that name elements, each with the place of MPI's own
  /// call.
  std::vector<std::pair<diagnostics::CallCoverage, ir::Span>> Built;
  /// The places of those whose elements are held against memory.
  std::vector<ir::Span> Laid;

  auto members() { return std::tie(Counted, Passed, Wrappers, Built, Laid); }
};

/// A call counts once, however many units, instantiations and paths it has.
class CoverageTable {
public:
  static ReachedCalls listReached(const flow::Trace &Facts);
  void merge(const ReachedCalls &Other);
  /// Adds the calls that were never reached.
  std::vector<diagnostics::CallCoverage> finish(const ir::Program &Whole);

private:
  using Key = std::tuple<llvm::StringRef, uint32_t, llvm::StringRef>;

  void add(const diagnostics::CallCoverage &Call);
  void addReached(const flow::CallFact &Call, flow::Algebra &Numbers);
  void noteLaid(const flow::Datatype &Type);
  /// Returns whether \p Call is new.
  bool pass(const diagnostics::CallCoverage &Call);
  void addUnreached(diagnostics::CallCoverage Call,
                    ir::OmittedCall::Reason Why);

  std::map<Key, diagnostics::CallCoverage> Calls;
  llvm::MapVector<Key, diagnostics::CallCoverage> Passed;
  llvm::MapVector<const ir::Function *, const mpi::Routine *> Wrappers;
  std::map<Key, std::pair<diagnostics::CallCoverage, ir::Span>> Built;
  std::map<std::tuple<llvm::StringRef, uint32_t>, ir::Span> Laid;
  llvm::SmallPtrSet<const flow::Datatype *, 8> LaidTypes;
};

} // namespace mpitc::rules

#endif // MPITC_RULES_COVERAGE_H
