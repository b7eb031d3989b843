// Without a session, MPI ends with MPI_Finalize. See sessions.c.
// RUN: %check %s

#include <mpi.h>

void type_outlives_mpi(void) {
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_INT, &pair);
  MPI_Finalize();
  MPI_Type_free(&pair); // warn: invalid-handle
}
