// The constants and the routines of MPI's Fortran interface. Each handle has a
// value of its own here, which survives constant folding.

#ifndef MPITC_FRONTEND_FLANG_LOWER_BINDINGS_H
#define MPITC_FRONTEND_FLANG_LOWER_BINDINGS_H

#include "ir/Function.h"
#include "mpi/Library.h"

namespace mpitc::fortran {

struct Constant {
  std::string Name;
  int64_t Value = 0;
  /// The type of a handle in mpi_f08, without its `MPI_`.
  llvm::StringRef HandleType;
};

/// Those that are the same for all libraries and targets.
llvm::ArrayRef<Constant> mpiConstants();
/// The values of some of them.
mpi::Library mpiLibrary();
/// MPI_STATUS_SIZE.
constexpr int64_t StatusIntegers = 6;
bool isMpiModule(llvm::StringRef Name);

/// What a constant stands for; all empty for an ordinary number.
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

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_LOWER_BINDINGS_H
