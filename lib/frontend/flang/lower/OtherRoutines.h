// The arguments of the routines of MPI that lib/mpi has no row for, as they
// take no datatype.

#ifndef MPITC_FRONTEND_FLANG_LOWER_OTHERROUTINES_H
#define MPITC_FRONTEND_FLANG_LOWER_OTHERROUTINES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace mpitc::fortran {

struct OtherRoutine {
  /// The standard's names for the arguments before the status.
  llvm::SmallVector<llvm::StringRef, 0> Keywords;
  /// One bit for each that it only reads, from the lowest.
  uint64_t Inputs = 0;
  /// It keeps a value of the program's, or a procedure to call.
  bool Keeps = false;
};

/// \p Name is in lower case. Null if there is none.
const OtherRoutine *findOtherRoutine(llvm::StringRef Name);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_LOWER_OTHERROUTINES_H
