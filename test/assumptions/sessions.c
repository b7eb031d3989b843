// A session keeps MPI usable after MPI_Finalize.
// RUN: %check %s

#include <mpi.h>

#if MPI_VERSION >= 4
void session_is_still_open(void) {
  MPI_Session library;
  MPI_Datatype pair;
  MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &library);
  MPI_Finalize();
  MPI_Type_contiguous(2, MPI_INT, &pair);
  MPI_Type_free(&pair);
  MPI_Session_finalize(&library);
}

void session_revives_no_handle(void) {
  MPI_Session library;
  MPI_Datatype pair;
  MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &library);
  MPI_Finalize();
  MPI_Type_contiguous(2, MPI_INT, &pair);
  MPI_Type_free(&pair);
  MPI_Type_commit(&pair); // warn(mpi4): invalid-handle
  MPI_Session_finalize(&library);
}
#endif
