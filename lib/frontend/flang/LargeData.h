// Keeps Flang from expanding large DATA statements, which it does element by
// element. Such values are tables, which the analysis would not follow anyway.
// Likewise, a scalar that initializes a long array stays a scalar.

#ifndef MPITC_FRONTEND_FLANG_LARGEDATA_H
#define MPITC_FRONTEND_FLANG_LARGEDATA_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace mpitc::fortran {

/// Runs Flang's \p Semantics. A variable that shares a list of values with a
/// large one gets no initial value either.
void withoutLargeData(llvm::function_ref<void()> Semantics);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_LARGEDATA_H
