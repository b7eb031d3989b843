// A process without a neighbour does not speak for a shift, whichever block it has.
// RUN: %check --default-only %s
#include <mpi.h>
#include <stdlib.h>

int rank_id;
int is_first(void), is_last(void);

void close_curve(int cells, int step) {
  int before = rank_id - step, after = rank_id + step, points = cells + 1;
  if (is_first())
    before = MPI_PROC_NULL, ++points;
  if (is_last())
    after = MPI_PROC_NULL, ++points;
  double *curve = calloc(3 * points, sizeof(double));
  MPI_Sendrecv(curve, 4, MPI_DOUBLE, before, 0, curve + 3 * cells, 3, MPI_DOUBLE, after, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // warn: signature-mismatch
  free(curve);
}

void shorter_message(float *line, int cells, int step) {
  int before = rank_id < step ? MPI_PROC_NULL : rank_id - step;
  MPI_Sendrecv(line, 2, MPI_FLOAT, before, 1, line + cells, 3, MPI_FLOAT, rank_id + step, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}
