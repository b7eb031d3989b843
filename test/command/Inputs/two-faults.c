#include <mpi.h>

void share(void) {
  double box[3] = {0};
  MPI_Bcast(box, 3, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Bcast(box, 4, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}
