// Fortran ignores the case of MPI's names, and the tables spell them as C does.

#ifndef MPITC_MPI_FORTRANNAMES_H
#define MPITC_MPI_FORTRANNAMES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace mpitc::mpi {

/// `MPI_Type_size` for `mpi_type_size` or `PMPI_TYPE_SIZE`. Empty if \p Name
/// has neither prefix.
inline std::string routineNameInC(llvm::StringRef Name) {
  Name.consume_front_insensitive("p");
  if (!Name.consume_front_insensitive("mpi_"))
    return {};
  return "MPI_" + Name.take_front().upper() + Name.substr(1).lower();
}

} // namespace mpitc::mpi

#endif // MPITC_MPI_FORTRANNAMES_H
