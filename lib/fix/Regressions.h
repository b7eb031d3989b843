// Compares the analysis of the fixed files with that of the files as they are.

#ifndef MPITC_FIX_REGRESSIONS_H
#define MPITC_FIX_REGRESSIONS_H

#include "fix/Patch.h"
#include "scan/Analysis.h"

namespace mpitc::fix {

struct Regression {
  /// The edited files that may have brought it about; never empty.
  std::vector<std::string> Suspects;
  /// "a new error: ...".
  std::string Description;
};

/// What \p After has and \p Before has not. \p Remaining are the findings of \p
/// Before that may stay; \p Counts tells the new ones that matter.
std::vector<Regression>
findRegressions(const scan::Analysis &Before,
                llvm::ArrayRef<const diagnostics::Finding *> Remaining,
                const scan::Analysis &After, const Patch &Edits,
                llvm::ArrayRef<inputs::Job> Jobs,
                llvm::function_ref<bool(const diagnostics::Finding &)> Counts);

} // namespace mpitc::fix

#endif // MPITC_FIX_REGRESSIONS_H
