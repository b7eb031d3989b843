// Bounds the array elements that Flang works out. It folds every constant
// expression in full, and one as short as `[(i, i = 1, n)]` may have any size.

#ifndef MPITC_FRONTEND_FLANG_FOLDING_H
#define MPITC_FRONTEND_FLANG_FOLDING_H

#include "flang/Semantics/semantics.h"
#include "frontend/flang/Limits.h"

namespace mpitc::fortran {

/// Runs Flang's \p Semantics up to the limit. Beyond that, \p Context is of no
/// further use.
std::optional<Excess>
foldWithinLimit(Fortran::semantics::SemanticsContext &Context,
                llvm::function_ref<void()> Semantics);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_FOLDING_H
