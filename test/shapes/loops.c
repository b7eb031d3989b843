// RUN: %check --default-only %s
#include <mpi.h>
#include <stdlib.h>

// Few iterations run one by one, however long their steps are.
void last_chunk(void) {
  double *all = malloc(10000 * sizeof *all);
  for (int done = 0; done < 10000; done += 4096)
    MPI_Bcast(all + done, 4096, MPI_DOUBLE, 0, MPI_COMM_WORLD); // warn: buffer-overrun
  free(all);
}

void whole_chunks(void) {
  double *all = malloc(8192 * sizeof *all);
  for (int done = 0; done < 8192; done += 4096)
    MPI_Bcast(all + done, 4096, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  free(all);
}

void freed_in_each_step(int steps) {
  MPI_Datatype row;
  MPI_Type_contiguous(10, MPI_DOUBLE, &row);
  for (int step = 0; step < steps; ++step)
    MPI_Type_free(&row); // warn: invalid-handle "freed twice"
}

void unknown_sizes(int n, MPI_Datatype *ghost) {
  const int sizes[] = {n + 4}, subsizes[] = {2}, starts[] = {n + 4};
  // warn+1: invalid-argument "by 2"
  MPI_Type_create_subarray(1, sizes, subsizes, starts, MPI_ORDER_C, MPI_DOUBLE, ghost);
}

// A loop too long to run still sets all elements after its first.
void long_fill(MPI_Datatype *result) {
  int lengths[1000], places[1000];
  for (int i = 0; i < 1000; ++i) {
    lengths[i] = 1;
    places[i] = 2 * i;
  }
  MPI_Type_indexed(1000, lengths, places, MPI_DOUBLE, result);
}

void no_longer_zero(int n, double *cells) {
  MPI_Datatype *types = calloc(n, sizeof *types);
  types[0] = MPI_DOUBLE;
  for (int i = 1; i < n; ++i)
    types[i] = types[0];
  MPI_Bcast(cells, 1, types[5], 0, MPI_COMM_WORLD);
  free(types);
}
