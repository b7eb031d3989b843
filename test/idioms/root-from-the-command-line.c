// Only the root needs a send buffer, also if the command line names the root.
// RUN: %check --default-only %s
#include <mpi.h>
#include <stdlib.h>

static int share(int root, int (*count)(int), MPI_Comm comm) {
  int rank, ranks, own, *counts = NULL;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &ranks);
  if (rank == root) {
    counts = calloc(ranks, sizeof(int));
    counts[0] = count(0);
  }
  MPI_Scatter(counts, 1, MPI_INT, &own, 1, MPI_INT, root, comm);
  free(counts);
  return own;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int own = share(atoi(argv[1]), abs, MPI_COMM_WORLD);
  MPI_Bcast(&own, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD); // warn: buffer-type
  MPI_Finalize();
}
