#include <mpi.h>

void locate(double *field, MPI_Aint *where) {
  MPI_Address(field, where);
}
