#include <mpi.h>

void spread(void *data, MPI_Datatype type) {
  MPI_Bcast(data, 1, type, 0, MPI_COMM_WORLD);
}
