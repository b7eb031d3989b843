// RUN: %check --default-only %s
// Code that asks for an extent gets the answer of one library or another, and never a third.
#include <mpi.h>

// The extent is 6 by the standard, and 8 where MPICH pads it.
void share(double *weight) {
  MPI_Datatype triple, colour, pixel;
  MPI_Type_contiguous(3, MPI_SHORT, &triple);
  MPI_Type_create_resized(triple, 0, 6, &colour);
  MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, 6}, (MPI_Datatype[]){colour, MPI_UNSIGNED_CHAR}, &pixel);
  MPI_Aint lower, extent;
  MPI_Type_get_extent(pixel, &lower, &extent);
  if (extent == 7)
    MPI_Bcast(weight, 1, MPI_INT, 0, MPI_COMM_WORLD);
  if (extent == 6)
    MPI_Bcast(weight, 1, MPI_INT, 0, MPI_COMM_WORLD); // warn: buffer-type
  MPI_Type_free(&triple);
  MPI_Type_free(&colour);
  MPI_Type_free(&pixel);
}
