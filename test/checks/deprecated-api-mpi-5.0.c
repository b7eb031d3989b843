// RUN: %check %s
// The deprecation holds in later versions, whatever the minor number.
#include <mpi.h>

#undef MPI_VERSION
#undef MPI_SUBVERSION
#define MPI_VERSION 5
#define MPI_SUBVERSION 0

MPI_Count payload_bytes(MPI_Datatype type) {
  MPI_Count size;
  MPI_Type_size_x(type, &size); // strict: deprecated-api
  return size;
}
