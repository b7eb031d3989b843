// A message names the caller's argument only if that is the count itself.
// RUN: %check --default-only %s

#include <mpi.h>

static void share_rows(double *cells, int rows) {
  const int length = 3 * rows;
  MPI_Bcast(cells, length, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}

static void share(double *cells, int length) {
  MPI_Bcast(cells, length, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}

void callers(int n) {
  double cells[n];
  share_rows(cells, n); // warn: buffer-overrun "'length' x MPI_DOUBLE"
  share(cells, n + 1);  // warn: buffer-overrun "'n + 1' x MPI_DOUBLE"
}
