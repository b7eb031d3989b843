// A block that is allocated by a datatype's own measure holds a known number of its elements.
// RUN: %check %s

#include <mpi.h>
#include <stdlib.h>

void by_extent(int count, MPI_Datatype type, MPI_Comm comm) {
  MPI_Aint lower, extent;
  MPI_Type_get_extent(type, &lower, &extent);
  void *block = malloc(count * extent);
  MPI_Bcast(block, count, type, 0, comm);
  MPI_Bcast(block, count + 1, type, 0, comm); // warn: buffer-overrun
  MPI_Bcast(block, count * extent, MPI_BYTE, 0, comm);
  MPI_Bcast(block, count * extent, type, 0, comm); // warn: buffer-overrun
  free(block);
}

void by_size(int count, MPI_Datatype type, MPI_Comm comm) {
  int size;
  MPI_Type_size(type, &size);
  char *block = malloc((count + 1) * size);
  MPI_Bcast(block, count + 1, type, 0, comm);
  MPI_Bcast(block + size, count, type, 0, comm);
  MPI_Bcast(block + size, count + 1, type, 0, comm); // warn: buffer-overrun
  free(block);
}

void by_another_type(int count, MPI_Datatype wide, MPI_Datatype narrow, MPI_Comm comm) {
  int size;
  MPI_Type_size(wide, &size);
  void *block = malloc(count * size);
  MPI_Bcast(block, count + 1, narrow, 0, comm);
  free(block);
}
