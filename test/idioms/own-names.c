// RUN: %check --default-only %s
// Names that look like MPI's and are the project's.
#include <mpi.h>

#define MPI_SCALAR MPI_DOUBLE
static MPI_Datatype MPI_VECTOR3;

int MPI_Bcast_string(char **text, int root, MPI_Comm comm);
int MPI_Send_matrix(double **rows, int n, MPI_Datatype type, int to, int tag, MPI_Comm comm);

// Neither routine is MPI's, so their buffers follow other rules.
void own_routines(char *title, double **rows, MPI_Comm comm) {
  MPI_Bcast_string(&title, 0, comm);
  MPI_Send_matrix(rows, 4, MPI_DOUBLE, 1, 0, comm);
}

// A macro and a variable are followed to their values.
void own_types(double *x, MPI_Comm comm) {
  MPI_Type_contiguous(3, MPI_SCALAR, &MPI_VECTOR3);
  MPI_Type_commit(&MPI_VECTOR3);
  MPI_Bcast(x, 1, MPI_VECTOR3, 0, comm);
  MPI_Type_free(&MPI_VECTOR3);
}

#undef MPI_Address
#undef MPI_Type_hvector
#undef MPI_Type_extent
#define MPI_Address MPI_Get_address
#define MPI_Type_hvector(n, length, stride, old, out) MPI_Type_create_hvector(n, length, stride, old, out)

int MPI_Type_extent(MPI_Datatype type, MPI_Aint *extent) {
  MPI_Aint lb;
  return MPI_Type_get_extent(type, &lb, extent);
}

// The project supplies the MPI-1 names itself, as macros and as a function.
MPI_Aint compatibility_layer(double *u, MPI_Datatype *out) {
  MPI_Aint where, extent;
  MPI_Address(u, &where);
  MPI_Type_extent(MPI_DOUBLE, &extent);
  MPI_Type_hvector(4, 1, 8 * extent, MPI_DOUBLE, out);
  return where;
}
