// RUN: %fix --unsafe %s
// MPI_FLOAT becomes MPI_DOUBLE.
#include <mpi.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  double box[3] = {0.0, 0.0, rank == 0 ? 2.3 : 0.0};
  MPI_Bcast(box, 3, MPI_FLOAT, 0, MPI_COMM_WORLD);
  MPI_Finalize();
  return box[2] == 2.3 ? 0 : 1;
}
