// MPI_ROOT shows that a communicator joins two groups.
// RUN: %check %s

#include <mpi.h>

void parameter_is_given_mpi_root(long id, MPI_Comm link) {
  long ids[1];
  MPI_Bcast(&id, 1, MPI_LONG, MPI_ROOT, link);
  MPI_Allgather(&id, 1, MPI_LONG, ids, 1, MPI_LONG, link);
}

void world_is_one_group(long id, MPI_Comm link) {
  long ids[1];
  MPI_Bcast(&id, 1, MPI_LONG, MPI_ROOT, link);
  // note+2: "assuming that the communicator has more than one rank"
  // warn+1: buffer-overrun
  MPI_Allgather(&id, 1, MPI_LONG, ids, 1, MPI_LONG, MPI_COMM_WORLD);
}
