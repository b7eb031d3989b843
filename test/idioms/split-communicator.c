// RUN: %check --default-only %s
// The two branches are two communicators.
#include <mpi.h>

void teams(int *count, double *values) {
  int rank;
  MPI_Comm team;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_split(MPI_COMM_WORLD, rank < 2, rank, &team);
  if (rank < 2)
    MPI_Bcast(count, 1, MPI_INT, 0, team);
  else
    MPI_Bcast(values, 3, MPI_DOUBLE, 0, team);
}
