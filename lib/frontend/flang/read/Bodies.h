// The outline of a module needs none of its executable statements, which take
// most of the time of a parse.

#ifndef MPITC_FRONTEND_FLANG_READ_BODIES_H
#define MPITC_FRONTEND_FLANG_READ_BODIES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace mpitc::fortran {

/// Blanks them in the text that Flang has \p Cooked, from the first that is
/// beyond doubt to the end of each procedure. A mistake leaves a syntax error.
void blankBodies(llvm::MutableArrayRef<char> Cooked);

llvm::StringRef withoutLabel(llvm::StringRef Statement);
/// Whether it is CONTAINS, or the END of a procedure or a program.
bool endsBody(llvm::StringRef Statement);
/// Whether such a statement may share its line. A semicolon may be part of a
/// string, so no line is split at one.
bool endsBodyMidLine(llvm::StringRef Cooked);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_READ_BODIES_H
