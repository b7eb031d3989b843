#include <mpi.h>

void my_bcast(void *buffer, int count, MPI_Datatype type) {
  MPI_Bcast(buffer, count, type, 0, MPI_COMM_WORLD);
}
