// Finds the mpi.h that belongs to a compiler wrapper, without running that.

#ifndef MPITC_INPUTS_MPIINSTALLATION_H
#define MPITC_INPUTS_MPIINSTALLATION_H

#include "inputs/Flags.h"

namespace mpitc::inputs {

/// The flags that lead to the mpi.h of the wrapper at the absolute \p Path;
/// empty if none is found.
Words readFlagsOfWrapper(llvm::StringRef Path);

/// What the Fortran bindings of a library say. The defaults are for an unknown
/// one.
struct FortranLibrary {
  int Version = 3, Subversion = 1;
  /// MPI_SUBARRAYS_SUPPORTED in mpi_f08.
  bool TakesSections = true;
};

/// From the first mpif.h that the \p Flags lead to; nothing if there is none.
std::optional<FortranLibrary>
readFortranLibrary(llvm::ArrayRef<std::string> Flags,
                   llvm::StringRef Directory);

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_MPIINSTALLATION_H
