// What the name of a macro tells, by the habits of build systems.

#ifndef MPITC_CHECKOUT_MACRONAMES_H
#define MPITC_CHECKOUT_MACRONAMES_H

#include "llvm/ADT/StringRef.h"

namespace mpitc::checkout {

/// What a build would find for a test of the machine, such as SIZEOF_LONG or
/// HAVE_UNISTD_H; empty for any other name.
llvm::StringRef probedValue(llvm::StringRef Name);
/// Whether the compiler, the system or the MPI library decides it, so that no
/// option of a project does.
bool describesMachine(llvm::StringRef Name);
/// Knows USE_MPI and FOO_HAVE_MPI, but not HAVE_FFTW_MPI or NO_MPI.
bool isMpiSwitch(llvm::StringRef Name);
/// Whether defining it may be what brings in mpi.h: PARALLEL, MPI_FOO.
bool suggestsMpi(llvm::StringRef Name);
/// Whether a project's file of this name would hide one of the system.
bool isSystemHeader(llvm::StringRef Name);

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_MACRONAMES_H
