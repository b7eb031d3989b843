// Loops of unknown length whose last iteration leaves the buffer.
// RUN: %check --default-only %s

#include <mpi.h>
#include <stdlib.h>

int has_successor(int position);

void one_too_many(int n, MPI_Comm comm) {
  double *cells = malloc(n * sizeof *cells);
  for (int i = 0; i < n; ++i)
    MPI_Bcast(&cells[i], 1, MPI_DOUBLE, 0, comm);
  for (int i = 1; i <= n; ++i)
    MPI_Bcast(&cells[i], 1, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
  for (int i = 0; i < n; ++i)
    MPI_Bcast(&cells[i], 2, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
  for (int i = n - 1; i >= 0; --i)
    MPI_Bcast(&cells[n - 1 - i], 1, MPI_DOUBLE, 0, comm);
  free(cells);
}

void long_constant_loop(MPI_Comm comm) {
  static int flags[5000];
  for (int i = 0; i < 5000; ++i)
    MPI_Bcast(&flags[i], 1, MPI_INT, 0, comm);
  for (int i = 0; i <= 5000; ++i)
    MPI_Bcast(&flags[i], 1, MPI_INT, 0, comm); // warn: buffer-overrun
}

void blocks_of_peers(int each, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  int *blocks = malloc((size - 1) * each * sizeof *blocks);
  for (int peer = 1; peer < size; ++peer)
    MPI_Bcast(blocks + (peer - 1) * each, each, MPI_INT, peer, comm);
  for (int peer = 1; peer < size; ++peer)
    if (peer != rank) // warn+1: buffer-overrun
      MPI_Send(blocks + peer * each, each, MPI_INT, peer, 0, comm);
  free(blocks);
}

void nested(int rows, int columns, MPI_Comm comm) {
  double *grid = malloc(rows * columns * sizeof *grid);
  for (int r = 0; r < rows; ++r)
    for (int c = 0; c < columns; ++c) {
      MPI_Bcast(&grid[r * columns + c], 1, MPI_DOUBLE, 0, comm);
      // warn+1: buffer-overrun
      MPI_Bcast(&grid[r * columns + c + 1], 1, MPI_DOUBLE, 0, comm);
    }
  free(grid);
}

int is_verbose;

void behind_a_steady_flag(int n, const int *peers, MPI_Comm comm) {
  double *cells = malloc(n * sizeof *cells);
  for (int i = 0; i < n; ++i) {
    has_successor(i);
    if (is_verbose) // warn+1: buffer-overrun
      MPI_Send(&cells[i], 2, MPI_DOUBLE, peers[i], 0, comm);
  }
  free(cells);
}

void all_but_me(MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  double *others = malloc((size - 1) * sizeof *others);
  for (int peer = 0; peer < size; ++peer) {
    if (peer < rank)
      MPI_Send(others + peer, 1, MPI_DOUBLE, peer, 0, comm);
    if (peer > rank)
      MPI_Send(others + peer - 1, 1, MPI_DOUBLE, peer, 0, comm);
  }
  free(others);
}

void root_is_last(int each, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  double *others = malloc((size - 1) * each * sizeof *others);
  if (rank == size - 1)
    for (int peer = 0; peer < size; ++peer)
      if (peer != rank)
        MPI_Send(others + peer * each, each, MPI_DOUBLE, peer, 0, comm);
  free(others);
}

void ends_with_nothing(int n, const int *lengths, const int *peers,
                       MPI_Comm comm) {
  double *cells = malloc(n * sizeof *cells);
  for (int i = 0; i <= n; ++i)
    MPI_Send(cells + i, lengths[i], MPI_DOUBLE, 0, 0, comm);
  for (int i = 0; i <= n; ++i)
    MPI_Send(cells + i, 1, MPI_DOUBLE, peers[i], 0, comm);
  free(cells);
}

void spares_the_last(int n, const int *is_paired, MPI_Comm comm) {
  double *cells = malloc(n * sizeof *cells);
  for (int i = 0; i < n; ++i)
    if (i + 1 < n)
      MPI_Bcast(&cells[i], 2, MPI_DOUBLE, 0, comm);
  for (int i = 0; i < n; ++i)
    if (i == 0 || i == n / 2)
      MPI_Bcast(&cells[i], 2, MPI_DOUBLE, 0, comm);
  for (int i = 0; i < n; ++i)
    if (is_paired[i])
      MPI_Bcast(&cells[i], 2, MPI_DOUBLE, 0, comm);
  for (int i = 0; i < n; ++i) {
    if (!has_successor(i))
      continue;
    MPI_Bcast(&cells[i], 2, MPI_DOUBLE, 0, comm);
  }
  for (int i = 0; i < n; ++i) {
    MPI_Bcast(&cells[i], 2, MPI_DOUBLE, 0, comm);
    if (!has_successor(i + 1))
      break;
  }
  for (int i = 0; i < n; i += 2)
    MPI_Bcast(&cells[i], 2, MPI_DOUBLE, 0, comm);
  for (int i = 0; i < n; ++i) {
    MPI_Bcast(&cells[i], 2, MPI_DOUBLE, 0, comm);
    ++i;
  }
  for (int i = 0; i < n; ++i)
    for (int j = i + 1; j < n; ++j)
      MPI_Bcast(&cells[i], 2, MPI_DOUBLE, 0, comm);
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < is_paired[i]; ++j)
      MPI_Bcast(&cells[i], 2, MPI_DOUBLE, 0, comm);
  for (int i = 0; i < n; ++i)
    MPI_Bcast(&cells[i], i == n - 1 ? 1 : 2, MPI_DOUBLE, 0, comm);
  free(cells);
}
