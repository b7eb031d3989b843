#include <mpi.h>

void locate_start(void *field, MPI_Aint *place) { MPI_Address(field, place); }

void locate_end(void *field, MPI_Aint *place) { MPI_Address(field, place); }

void measure(MPI_Datatype type, MPI_Aint *extent) {
  MPI_Type_extent(type, extent);
  MPI_Type_extent(type, extent);
}
