// The predefined datatype that describes a type of C or C++, by the type's
// name. Each function gives null if there is none.

#ifndef MPITC_MPI_CTYPES_H
#define MPITC_MPI_CTYPES_H

#include "mpi/Predefined.h"

namespace mpitc::mpi {

/// For the typedefs that have a datatype of their own on every target, such as
/// int64_t and MPI_Aint.
const Predefined *predefinedForTypedef(llvm::StringRef Name);
/// \p Name is as in Predefined::CType.
const Predefined *predefinedForBuiltin(llvm::StringRef Name);

} // namespace mpitc::mpi

#endif // MPITC_MPI_CTYPES_H
