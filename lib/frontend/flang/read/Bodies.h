// The outline of a module needs none of its executable statements, which take
// most of the time of a parse.

#ifndef MPITC_FRONTEND_FLANG_READ_BODIES_H
#define MPITC_FRONTEND_FLANG_READ_BODIES_H

#include "llvm/ADT/ArrayRef.h"

namespace mpitc::fortran {

/// Blanks them in the text that Flang has \p Cooked, from the first that is
/// beyond doubt to the end of each procedure. A mistake leaves a syntax error.
void blankBodies(llvm::MutableArrayRef<char> Cooked);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_READ_BODIES_H
