// Finds the mpi.h that belongs to a compiler wrapper, without running that.

#ifndef MPITC_INPUTS_MPIINSTALLATION_H
#define MPITC_INPUTS_MPIINSTALLATION_H

#include "inputs/Flags.h"

namespace mpitc::inputs {

/// The flags that lead to the mpi.h of the wrapper at the absolute \p Path;
/// empty if none is found.
Words readFlagsOfWrapper(llvm::StringRef Path);

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_MPIINSTALLATION_H
