// RUN: %check --default-only %s
// Libraries that take a buffer with a datatype are checked by their models.
#include <mpi.h>

int ncmpi_put_vara_all(int file, int variable, const MPI_Offset *start,
                       const MPI_Offset *count, const void *buffer,
                       MPI_Offset length, MPI_Datatype type);
int ncmpi_iget_var(int file, int variable, void *buffer, MPI_Offset length,
                   MPI_Datatype type, int *request);
int PetscSFBcastBegin(void *forest, MPI_Datatype unit, const void *roots,
                      void *leaves, MPI_Op op);

void flexible(int file, const MPI_Offset *start, const MPI_Offset *count, int *request) {
  static float cells[8];
  ncmpi_put_vara_all(file, 0, start, count, cells, 8, MPI_FLOAT);
  ncmpi_put_vara_all(file, 0, start, count, cells, 4, MPI_DOUBLE); // warn: buffer-type
  ncmpi_iget_var(file, 0, cells, 9, MPI_FLOAT, request); // warn: buffer-overrun
  // The library then takes the count, or the type, from the variable.
  ncmpi_iget_var(file, 0, cells, -1, MPI_FLOAT, request);
  ncmpi_iget_var(file, 0, cells, 0, MPI_DATATYPE_NULL, request);
}

void star_forest(void *forest, const long *roots, long *leaves, int *narrow) {
  PetscSFBcastBegin(forest, MPI_LONG, roots, leaves, MPI_REPLACE);
  PetscSFBcastBegin(forest, MPI_LONG, roots, narrow, MPI_REPLACE); // warn: buffer-type
}
