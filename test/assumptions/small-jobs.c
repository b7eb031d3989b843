// RUN: %check %s
// A short main program is also run as each process of a few small jobs.
#include <mpi.h>
#include <stdlib.h>

int is_first(void);

static void share_out(int total, int size, int *counts, int *starts) {
  for (int rank = 0; rank < size; ++rank) {
    starts[rank] = rank * total / size;
    counts[rank] = (rank + 1) * total / size - starts[rank];
  }
}

int main(int argc, char **argv) {
  int rank, size, left, right;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int *counts = malloc(size * sizeof *counts), *starts = malloc(size * sizeof *starts);
  double all[49] = {0}, few[48], sixth[8];
  share_out(49, size, counts, starts);
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, MPI_COMM_WORLD);
  // note+1: "meant to run on a few ranks too"
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DOUBLE, few, counts, starts, MPI_DOUBLE, MPI_COMM_WORLD); // warn: buffer-overrun "on rank 0 of 2"
  double *share = malloc(49 / size * sizeof *share);
  MPI_Reduce_scatter(all, share, counts, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); // warn: buffer-overrun "on rank 1 of 2"

  // This is meant for six ranks or more, and the next for a divisor of 48.
  MPI_Scatter(all, 48 / size, MPI_DOUBLE, sixth, 48 / size, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  share_out(50, size, counts, starts);
  double *even = malloc(50 / size * sizeof *even), fifty[50] = {0};
  MPI_Reduce_scatter(fifty, even, counts, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);

  // The first rank has no left neighbour.
  MPI_Comm line;
  MPI_Cart_create(MPI_COMM_WORLD, 1, &size, (int[]){0}, 0, &line);
  MPI_Cart_shift(line, 0, 1, &left, &right);
  MPI_Recv(all + rank * (48 / size) - 1, 1, MPI_DOUBLE, left, 0, line, MPI_STATUS_IGNORE);

  // What is out of sight may follow from the rank.
  double *own = malloc((1 + 47 * !rank) * sizeof *own);
  if (is_first())
    MPI_Send(own, 48 / size, MPI_DOUBLE, 1, 1, MPI_COMM_WORLD);

  share_out(48, size, counts, starts);
  starts[1] = 0;
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, MPI_COMM_WORLD); // strict: overlap
  MPI_Finalize();
  return 0;
}
