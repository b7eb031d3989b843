// Right with -DREAL=float, faulty with -DREAL=double, and no C without either.
#include <mpi.h>

void share_as_floats(void) {
  REAL box[3] = {0};
  MPI_Bcast(box, 3, MPI_FLOAT, 0, MPI_COMM_WORLD);
}
