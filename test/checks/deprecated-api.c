// RUN: %check %s
// MPI 4.1 deprecates the _x routines.
#include <mpi.h>

#undef MPI_VERSION
#undef MPI_SUBVERSION
#define MPI_VERSION 4
#define MPI_SUBVERSION 1

MPI_Count payload_bytes(MPI_Datatype type) {
  MPI_Count size;
  MPI_Type_size_x(type, &size); // strict: deprecated-api
  return size;
}

MPI_Count padding_bytes(MPI_Datatype type) {
  MPI_Count lb, extent, true_lb, true_extent;
  MPI_Type_get_extent_x(type, &lb, &extent); // strict: deprecated-api
  MPI_Type_get_true_extent_x(type, &true_lb, &true_extent); // strict: deprecated-api
  return extent - true_extent;
}

MPI_Count doubles_received(const MPI_Status *status) {
  MPI_Count n;
  MPI_Get_elements_x(status, MPI_DOUBLE, &n); // strict: deprecated-api
  return n;
}

int query_request(void *state, MPI_Status *status) {
  return MPI_Status_set_elements_x(status, MPI_BYTE, *(MPI_Count *)state); // strict: deprecated-api
}

int profiled_size(MPI_Datatype type, MPI_Count *size) {
  return PMPI_Type_size_x(type, size); // strict: deprecated-api
}

// The plain forms are current.
MPI_Aint plain_queries(MPI_Datatype type) {
  int size;
  MPI_Aint lb, extent;
  MPI_Type_size(type, &size);
  MPI_Type_get_extent(type, &lb, &extent);
  return extent - size;
}

#ifdef MPICH
// The _c forms are the replacement.
MPI_Count large_count_query(MPI_Datatype type) {
  MPI_Count size;
  MPI_Type_size_c(type, &size);
  return size;
}
#endif

int MPI_Grid_size_x(const int *dims);

// The project's own name only looks like one of them.
int own_name(const int *dims) { return MPI_Grid_size_x(dims); }
