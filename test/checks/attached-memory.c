// RUN: %check %s
// Memory that MPI keeps, against the size that it is given with.
#include <mpi.h>
#include <stdlib.h>

void windows(int n, MPI_Comm comm, MPI_Win *window) {
  static double table[8];
  MPI_Win_create(table, sizeof table, 8, MPI_INFO_NULL, comm, window);
  MPI_Win_create(table + 4, sizeof table, 8, MPI_INFO_NULL, comm, window); // warn: buffer-overrun "has 32 bytes"
  MPI_Win_create(table + 8, 0, 8, MPI_INFO_NULL, comm, window);
  int *cells = malloc(n * sizeof *cells);
  MPI_Win_create(cells, n * sizeof *cells, 4, MPI_INFO_NULL, comm, window);
  MPI_Win_create(cells, n * sizeof(double), 8, MPI_INFO_NULL, comm, window); // warn: buffer-overrun
  MPI_Win_attach(*window, cells, (n + 1) * sizeof *cells); // warn: buffer-overrun
}

void window_of_a_caller(double *table, int n, MPI_Comm comm, MPI_Win *window) {
  MPI_Win_create(table, n * sizeof *table, 8, MPI_INFO_NULL, comm, window);
}

void buffered_sends(int bytes) {
  char *room = malloc(bytes + MPI_BSEND_OVERHEAD);
  MPI_Buffer_attach(room, bytes + MPI_BSEND_OVERHEAD);
}

void buffered_sends_without_overhead(int bytes) {
  char *room = malloc(bytes);
  MPI_Buffer_attach(room, bytes + MPI_BSEND_OVERHEAD); // warn: buffer-overrun
}

void windows_of_two_sizes(MPI_Comm comm, int peer) {
  static int table[16];
  int rank, row[4] = {0};
  MPI_Win window;
  MPI_Comm_rank(comm, &rank);
  MPI_Win_create(table, rank == 0 ? sizeof table : sizeof row, sizeof(int), MPI_INFO_NULL, comm, &window);
  if (rank == 0)
    table[0] = 1;
  MPI_Win_fence(0, window);
  MPI_Put(row, 4, MPI_INT, 0, 12, 4, MPI_INT, window);
  MPI_Put(row, 4, MPI_INT, 0, 13, 4, MPI_INT, window); // warn: buffer-overrun "ends at 64"
  MPI_Put(row, 4, MPI_INT, 1, 1, 4, MPI_INT, window); // warn: buffer-overrun "ends at 16"
  MPI_Put(row, 4, MPI_INT, peer, 12, 4, MPI_INT, window);
  MPI_Put(row, 4, MPI_INT, peer, 13, 4, MPI_INT, window); // warn: buffer-overrun
  MPI_Win_free(&window);
}
