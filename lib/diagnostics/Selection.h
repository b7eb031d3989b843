// The one way from all that the rules find to what a user sees, in the command,
// the plugin and the editor. Whatever hides findings comes first, so that a
// hidden finding never stands in for another.

#ifndef MPITC_DIAGNOSTICS_SELECTION_H
#define MPITC_DIAGNOSTICS_SELECTION_H

#include "diagnostics/Finding.h"

namespace mpitc::diagnostics {

/// What a user has asked not to see.
class Filters {
public:
  virtual ~Filters() = default;

  virtual bool isEnabled(const Finding &Found) = 0;
  virtual bool isExcluded(ir::Span Place) { return false; }
  /// Whether \p Place, which \p Found names, lies in code that the user looks
  /// at. One such place is enough to show the finding.
  virtual bool isInView(ir::Span Place, const Finding &Found) = 0;
  virtual bool hasNoLint(ir::Span Place, llvm::StringRef Check) = 0;
  /// Takes out what a baseline accepts.
  virtual void dropAccepted(std::vector<Finding> &Findings) {}
};

/// Applies the enabled checks, the exclusions, NOLINT and the baseline, and
/// then merges what is left.
std::vector<Finding> selectFindings(std::vector<Finding> All, Filters &User);

} // namespace mpitc::diagnostics

#endif // MPITC_DIAGNOSTICS_SELECTION_H
