// The arguments of the routines of MPI that Routines.h has no row for, as they
// take no datatype.

#ifndef MPITC_MPI_OTHERROUTINES_H
#define MPITC_MPI_OTHERROUTINES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace mpitc::mpi {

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
/// By their names in lower case, without the `mpi_`.
const llvm::StringMap<OtherRoutine> &otherRoutines();

} // namespace mpitc::mpi

#endif // MPITC_MPI_OTHERROUTINES_H
