// RUN: %check %s
// In MPI 4.0 the _x routines are still current.
#include <mpi.h>

#undef MPI_VERSION
#undef MPI_SUBVERSION
#define MPI_VERSION 4
#define MPI_SUBVERSION 0

MPI_Count payload_bytes(MPI_Datatype type) {
  MPI_Count size;
  MPI_Type_size_x(type, &size);
  return size;
}
