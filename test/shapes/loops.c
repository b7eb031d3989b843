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
