#include <mpi.h>

void share_as_doubles(void) {
  double box[3] = {0};
  MPI_Bcast(box, 3, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}
