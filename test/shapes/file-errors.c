// RUN: %check --default-only %s
// Routines for files return their errors, and others abort the job.
#include <mpi.h>

void fall_back(MPI_File file, double *state, MPI_Comm comm) {
  if (MPI_File_read_all(file, state, 4, MPI_DOUBLE, MPI_STATUS_IGNORE) != MPI_SUCCESS)
    MPI_Bcast(state, 4, MPI_FLOAT, 0, comm); // warn: buffer-type
}

int give_up(MPI_File file, double *state) {
  MPI_Datatype row;
  MPI_Type_contiguous(4, MPI_DOUBLE, &row);
  MPI_Type_commit(&row);
  const int status = MPI_File_write_all(file, state, 1, row, MPI_STATUS_IGNORE);
  if (status != MPI_SUCCESS)
    return status;
  MPI_Type_free(&row);
  return MPI_SUCCESS;
}

void never_retried(double *state, MPI_Comm comm) {
  if (MPI_Bcast(state, 4, MPI_DOUBLE, 0, comm) != MPI_SUCCESS)
    MPI_Bcast(state, 4, MPI_FLOAT, 0, comm);
}
