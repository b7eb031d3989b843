#include <mpi.h>

void share(void) {
  unsigned counts[3] = {0};
  MPI_Bcast(counts, 3, MPI_INT, 0, MPI_COMM_WORLD);
}
