// RUN: %fix --unsafe %s
// MPI_INT becomes MPI_LONG.
#include <mpi.h>
#include <vector>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  std::vector<long> cells(2, 3000000000L + rank);
  MPI_Allreduce(MPI_IN_PLACE, cells.data(), 2, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Finalize();
  return cells[0] == 6000000001L && cells[1] == 6000000001L ? 0 : 1;
}
