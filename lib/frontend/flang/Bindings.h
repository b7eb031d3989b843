// MPI's Fortran interface as Flang gets to see it. No library's own will do:
// its modules are in another compiler's format, and its handles share values.
// Here each handle has a value of its own, which survives constant folding, and
// routines have no interface, so that arguments of a wrong kind reach the
// rules.

#ifndef MPITC_FRONTEND_FLANG_BINDINGS_H
#define MPITC_FRONTEND_FLANG_BINDINGS_H

#include "ir/Function.h"
#include "mpi/Library.h"

namespace mpitc::fortran {

/// The text of mpif.h, in the form that is both fixed and free.
std::string mpiInclude();
/// The source of the module \p Name; empty if that is none of MPI's. It also
/// declares the \p Imported names that would be missing, as routines.
std::string mpiModule(llvm::StringRef Name,
                      llvm::ArrayRef<std::string> Imported = {});
bool isMpiModule(llvm::StringRef Name);
/// Whether \p Name looks like MPI's, but is none of the constants and types.
bool isUnlistedMpiName(llvm::StringRef Name);
/// The values that those give to MPI's constants.
mpi::Library mpiLibrary();

/// What a constant of those stands for; all empty for an ordinary number.
struct Handle {
  const mpi::Predefined *Datatype = nullptr;
  const mpi::Operation *Operation = nullptr;
  std::optional<ir::Special> Communicator;
};
Handle handleOf(int64_t Number);
/// The constant of the predefined datatype \p Name, in any case.
std::optional<int64_t> numberOfDatatype(llvm::StringRef Name);

/// \p Name is in lower case, as Flang gives it.
const mpi::Routine *findMpiRoutine(llvm::StringRef Name);
struct ArgumentCounts {
  /// Those before the first that is written, and those before the status.
  unsigned Inputs = 0, All = 0;
};
/// Of a routine of MPI that has no row; \p Name is in lower case.
std::optional<ArgumentCounts> argumentsOfMpiRoutine(llvm::StringRef Name);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_BINDINGS_H
