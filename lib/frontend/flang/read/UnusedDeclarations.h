// Old Fortran includes mpif.h and all its COMMON blocks in every procedure.
// Flang would read them anew each time, although a procedure uses few of their
// names.

#ifndef MPITC_FRONTEND_FLANG_READ_UNUSEDDECLARATIONS_H
#define MPITC_FRONTEND_FLANG_READ_UNUSEDDECLARATIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace mpitc::fortran {

/// Blanks, in the text that Flang has \p Cooked, each included declaration on
/// which nothing in its procedure depends. A COMMON block stays or goes whole.
void blankUnusedDeclarations(
    llvm::MutableArrayRef<char> Cooked, bool IsFixedForm,
    llvm::function_ref<bool(const char *Statement)> IsIncluded);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_READ_UNUSEDDECLARATIONS_H
