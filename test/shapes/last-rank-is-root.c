// RUN: %check %s
#include <mpi.h>

void total(const int *own, MPI_Comm comm) {
  int rank, size, unused;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  if (rank == size - 1)
    MPI_Reduce(own, &unused, 4, MPI_INT, MPI_SUM, size - 1, comm); // warn: buffer-overrun
  else
    MPI_Reduce(own, &unused, 4, MPI_INT, MPI_SUM, size - 1, comm);
}
