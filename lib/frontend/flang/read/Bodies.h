// Executable statements take most of the time of a parse. The outline of a
// module needs none of them, and a further configuration only those that may
// lead to MPI.

#ifndef MPITC_FRONTEND_FLANG_READ_BODIES_H
#define MPITC_FRONTEND_FLANG_READ_BODIES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"

namespace mpitc::fortran {

/// Blanks them in the text that Flang has \p Cooked, from the first that is
/// beyond doubt to the end of each procedure. A mistake leaves a syntax error.
void blankBodies(llvm::MutableArrayRef<char> Cooked);
/// The same, but only for the long bodies that name neither MPI nor one of the
/// \p Callees. Returns their END statements.
std::vector<llvm::StringRef> blankIdleBodies(llvm::MutableArrayRef<char> Cooked,
                                             const llvm::StringSet<> &Callees);

llvm::StringRef withoutLabel(llvm::StringRef Statement);
/// Whether it is CONTAINS, or the END of a procedure or a program.
bool endsBody(llvm::StringRef Statement);
/// Whether such a statement may share its line. A semicolon may be part of a
/// string, so no line is split at one.
bool endsBodyMidLine(llvm::StringRef Cooked);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_READ_BODIES_H
