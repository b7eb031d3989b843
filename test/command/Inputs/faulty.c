#include <mpi.h>

void share_as_integers(void) {
  double box[3] = {0};
  MPI_Bcast(box, 3, MPI_INT, 0, MPI_COMM_WORLD);
}
