#include <mpi.h>

void my_bcast(void *buffer, int count, MPI_Datatype type);

void share(void) {
  double box[3] = {0};
  my_bcast(box, 3, MPI_DOUBLE);
  my_bcast(box, 3, MPI_INT);
}
