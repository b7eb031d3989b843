// Declares MPI's routines in C, from the tables. Where those give no type for
// an argument, the standard's name for it tells: `newcomm` is a communicator.

#ifndef MPITC_MPI_PROTOTYPES_H
#define MPITC_MPI_PROTOTYPES_H

#include <string>
#include <vector>

namespace mpitc::mpi {

/// Such as `int MPI_Barrier(MPI_Comm)`, in a fixed order. The routines that
/// were removed are left out.
std::vector<std::string> prototypes();

} // namespace mpitc::mpi

#endif // MPITC_MPI_PROTOTYPES_H
