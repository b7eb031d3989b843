// MPI's Fortran interface as Flang gets to see it. No library's own will do:
// its modules are in another compiler's format, and its handles share values.
// Here subroutines have no interface, so that arguments of a wrong kind reach
// the rules.

#ifndef MPITC_FRONTEND_FLANG_READ_MPIMODULES_H
#define MPITC_FRONTEND_FLANG_READ_MPIMODULES_H

#include "frontend/flang/read/Imports.h"
#include "mpi/Library.h"

namespace mpitc::fortran {

/// The text of mpif.h, in the form that is both fixed and free.
std::string mpiInclude();
/// All bindings include this file for what depends on the target and the
/// library.
constexpr llvm::StringLiteral TargetInclude = "mpif-target.h";
std::string targetInclude(int64_t PointerSize, const mpi::Version &Standard);

/// The source of MPI's module \p Name, for a program that needs what is
/// \p Wanted. \p TakesSections is MPI_SUBARRAYS_SUPPORTED in mpi_f08.
std::string mpiModule(llvm::StringRef Name, const Imports &Wanted,
                      bool TakesSections);

/// Whether \p Name looks like MPI's, but is none of the constants and types.
bool isUnlistedMpiName(llvm::StringRef Name);
bool isCallbackInterface(llvm::StringRef Name);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_READ_MPIMODULES_H
