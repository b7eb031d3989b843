/* Sends rows. NOTE */
#include "locate.h"
#define WIDTH \
  4

void send_row(double *cells) {
  MPI_Datatype row;
  // NOTE
  MPI_Type_contiguous(WIDTH, MPI_DOUBLE, &row);
  MPI_Type_commit(&row);
  MPI_Send(cells, 1, row, 0, 0, MPI_COMM_WORLD);
  MPI_Type_free(&row);
  // NOLINTNEXTLINE(mpi-datatype-buffer-type)
  MPI_Send(cells, 1, MPI_LONG, 0, 0, MPI_COMM_WORLD);
  MPI_Send(cells, 1, MPI_INT, 0, 0, MPI_COMM_WORLD); // NOLINT
  /* NOTE */ MPI_Send(cells, 1, MPI_FLOAT, 0, 0, MPI_COMM_WORLD);
}
