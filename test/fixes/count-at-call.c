// RUN: %fix --unsafe %s
// The array has four ints, not six.
#include <mpi.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int limits[4] = {0, 0, 0, rank == 0 ? 9 : 0};
  MPI_Bcast(limits, 6, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Finalize();
  return limits[3] == 9 ? 0 : 1;
}
