// RUN: %check %s
#include <mpi.h>
#include <stddef.h>
#include <stdlib.h>

void negative_send_count(const double *field, int peer, int tag, MPI_Comm comm) {
  int first = 8, last = 3;
  MPI_Send(field, last - first, MPI_DOUBLE, peer, tag, comm); // warn: invalid-argument
}

void sentinel_count_on_workers(int *cells, MPI_Comm comm) {
  int rank, n = -1;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0)
    n = 16;
  MPI_Bcast(cells, n, MPI_INT, 0, comm); // warn: invalid-argument
}

void interior_narrower_than_ghosts(MPI_Datatype *interior) {
  const int nx = 2, ghosts = 2;
  MPI_Type_contiguous(nx - 2 * ghosts, MPI_DOUBLE, interior); // warn: invalid-argument
}

void negative_vector_block(MPI_Datatype *face) {
  MPI_Type_vector(8, -1, 8, MPI_FLOAT, face); // warn: invalid-argument
}

void negative_entry_in_lengths(MPI_Datatype *triangle) {
  int lengths[4], starts[4];
  for (int row = 0; row < 4; row++) {
    lengths[row] = row - 1;
    starts[row] = 4 * row;
  }
  MPI_Type_indexed(4, lengths, starts, MPI_DOUBLE, triangle); // warn: invalid-argument
}

void count_exceeds_displacement_array(MPI_Datatype *picked) {
  int where[3] = {0, 5, 9};
  MPI_Type_create_indexed_block(4, 1, where, MPI_INT, picked); // warn: invalid-argument
}

void heap_array_one_short(MPI_Datatype *diagonal) {
  int *where = malloc(5 * sizeof *where);
  for (int i = 0; i < 5; i++)
    where[i] = 7 * i;
  MPI_Type_create_indexed_block(6, 1, where, MPI_DOUBLE, diagonal); // warn: invalid-argument
  free(where);
}

struct ranked {
  double key;
  long owner;
};

void second_length_never_set(MPI_Datatype *out) {
  int lengths[2];
  MPI_Aint offsets[2] = {offsetof(struct ranked, key), offsetof(struct ranked, owner)};
  MPI_Datatype types[2] = {MPI_DOUBLE, MPI_LONG};
  lengths[0] = 1;
  lengths[0] = 1;
  MPI_Type_create_struct(2, lengths, offsets, types, out); // warn: invalid-argument
}

void subarray_with_one_based_starts(MPI_Datatype *tile) {
  int sizes[2] = {8, 8}, subsizes[2] = {4, 4}, starts[2] = {5, 1};
  MPI_Type_create_subarray(2, sizes, subsizes, starts, MPI_ORDER_C, MPI_DOUBLE, tile); // warn: invalid-argument
}

void subarray_sizes_swapped(MPI_Datatype *interior) {
  int padded[3] = {18, 18, 18}, inner[3] = {16, 16, 16}, starts[3] = {0, 0, 0};
  MPI_Type_create_subarray(3, inner, padded, starts, MPI_ORDER_C, MPI_FLOAT, interior); // warn: invalid-argument
}

void subarray_of_no_width(MPI_Datatype *edge) {
  int sizes[2] = {6, 6}, subsizes[2] = {6, 0}, starts[2] = {0, 0};
  MPI_Type_create_subarray(2, sizes, subsizes, starts, MPI_ORDER_FORTRAN, MPI_INT, edge); // warn: invalid-argument
}

void darray_grid_is_not_the_size(int rank, MPI_Datatype *mine) {
  int global[2] = {64, 64}, grid[2] = {2, 3};
  int how[2] = {MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_BLOCK};
  int args[2] = {MPI_DISTRIBUTE_DFLT_DARG, MPI_DISTRIBUTE_DFLT_DARG};
  MPI_Type_create_darray(4, rank, 2, global, how, args, grid, MPI_ORDER_C, MPI_DOUBLE, mine); // warn: invalid-argument
}

void darray_blocks_do_not_cover(MPI_Datatype *mine) {
  int global = 100, how = MPI_DISTRIBUTE_BLOCK, block = 20, grid = 4;
  MPI_Type_create_darray(4, 0, 1, &global, &how, &block, &grid, MPI_ORDER_C, MPI_INT, mine); // warn: invalid-argument
}

void null_output_handle(void) {
  MPI_Datatype *row = NULL;
  MPI_Type_contiguous(10, MPI_INT, row); // warn: invalid-argument
}

#if MPI_VERSION >= 4
void negative_large_count(float *samples, MPI_Comm comm) {
  MPI_Count n = -4;
  MPI_Bcast_c(samples, n, MPI_FLOAT, 0, comm); // warn(mpi4): invalid-argument
}
#endif

// A count of zero moves nothing, so no buffer is needed.
void empty_message(int peer, int tag, MPI_Comm comm) {
  MPI_Send(NULL, 0, MPI_INT, peer, tag, comm);
}

// Strides, unlike counts, may be negative.
void reversed_row(MPI_Datatype *reversed) {
  MPI_Type_vector(10, 1, -1, MPI_DOUBLE, reversed);
}

// The first row of a strict triangle is empty, which is legal.
void empty_block(MPI_Datatype *triangle) {
  int lengths[4], starts[4];
  for (int row = 0; row < 4; row++) {
    lengths[row] = row;
    starts[row] = 4 * row;
  }
  MPI_Type_indexed(4, lengths, starts, MPI_DOUBLE, triangle);
}

// Only the entries below the count are read.
void arrays_partly_filled(MPI_Datatype *out) {
  int lengths[16], starts[16], n = 0;
  lengths[n] = 2, starts[n++] = 0;
  lengths[n] = 3, starts[n++] = 8;
  MPI_Type_indexed(n, lengths, starts, MPI_INT, out);
}

void choose_cells(int *cells, int n);

// A function that is not in sight may have filled the array.
void array_filled_elsewhere(MPI_Datatype *out) {
  int cells[12];
  choose_cells(cells, 12);
  MPI_Type_create_indexed_block(12, 1, cells, MPI_DOUBLE, out);
}

// The broadcast fills the array on the other ranks.
void array_filled_by_broadcast(MPI_Datatype *out, MPI_Comm comm) {
  int rank, cells[3];
  MPI_Comm_rank(comm, &rank);
  if (rank == 0)
    for (int i = 0; i < 3; i++)
      cells[i] = 2 * i;
  MPI_Bcast(cells, 3, MPI_INT, 0, comm);
  MPI_Type_create_indexed_block(3, 1, cells, MPI_DOUBLE, out);
}

// The loop sets as many entries as the constructor reads.
void array_filled_to_unknown_length(int n, MPI_Datatype *out) {
  int *cells = malloc(n * sizeof *cells);
  for (int i = 0; i < n; i++)
    cells[i] = 3 * i;
  MPI_Type_create_indexed_block(n, 1, cells, MPI_FLOAT, out);
  free(cells);
}

// The tile ends exactly at the edge of the array.
void subarray_in_last_corner(MPI_Datatype *tile) {
  int sizes[2] = {8, 8}, subsizes[2] = {4, 4}, starts[2] = {4, 4};
  MPI_Type_create_subarray(2, sizes, subsizes, starts, MPI_ORDER_C, MPI_DOUBLE, tile);
}

// The receive count of a gather is ignored away from the root.
void ignored_count_off_root(double mine, double *all, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Gather(&mine, 1, MPI_DOUBLE, all, rank == 0 ? 1 : -1, MPI_DOUBLE, 0, comm);
}

// The sentinel is overwritten before it is used as a count.
void count_received_first(int *cells, MPI_Comm comm) {
  int rank, n = -1;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0)
    n = 16;
  MPI_Bcast(&n, 1, MPI_INT, 0, comm);
  MPI_Bcast(cells, n, MPI_INT, 0, comm);
}

// Four blocks of 25 cover all 100 elements.
void darray_covers_exactly(int rank, MPI_Datatype *mine) {
  int global = 100, how = MPI_DISTRIBUTE_BLOCK, block = 25, grid = 4;
  MPI_Type_create_darray(4, rank, 1, &global, &how, &block, &grid, MPI_ORDER_C, MPI_INT, mine);
}

// No value of the flag sets the second length.
MPI_Datatype unset_behind_flag(void) {
  static int first = 1;
  static MPI_Datatype pair;
  if (first) {
    int lengths[2];
    const MPI_Aint places[2] = {0, 8};
    const MPI_Datatype types[2] = {MPI_LONG, MPI_DOUBLE};
    first = 0;
    lengths[0] = 1;
    lengths[0] = 1;
    // warn+1: invalid-argument "no value in element 1"
    MPI_Type_create_struct(2, lengths, places, types, &pair);
    MPI_Type_commit(&pair);
  }
  return pair;
}

void requests_and_statuses(int *in, MPI_Comm comm) {
  MPI_Request requests[3];
  MPI_Status few[2], enough[3];
  for (int peer = 0; peer < 3; peer++)
    MPI_Irecv(in + peer, 1, MPI_INT, peer, 0, comm, &requests[peer]);
  MPI_Waitall(3, requests, few); // warn: invalid-argument "3 statuses"
  MPI_Waitall(4, requests, MPI_STATUSES_IGNORE); // warn: invalid-argument "4 requests"
  MPI_Waitall(3, requests, enough);
}

void in_place_off_the_root(double *sums, int is_root, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Reduce(rank == 0 ? MPI_IN_PLACE : sums, sums + 1, 1, MPI_DOUBLE, MPI_SUM, 0, comm);
  if (rank != 0)
    // warn+1: invalid-argument "for the root of MPI_Reduce alone"
    MPI_Reduce(MPI_IN_PLACE, sums, 1, MPI_DOUBLE, MPI_SUM, 0, comm);
}

// The other ranks may have a function of their own.
void in_place_for_the_root(double *sums, MPI_Comm comm) {
  MPI_Reduce(MPI_IN_PLACE, sums, 1, MPI_DOUBLE, MPI_SUM, 0, comm);
}

// A function that asks for its rank is likely meant for all of them.
int in_place_on_all_ranks(double *sums, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Reduce(MPI_IN_PLACE, sums, 1, MPI_DOUBLE, MPI_SUM, 0, comm); // strict: invalid-argument "for the root"
  MPI_Allreduce(MPI_IN_PLACE, sums, 1, MPI_DOUBLE, MPI_SUM, comm);
  return rank;
}

int in_place_beside_another_rank(double *sums, MPI_Comm comm, MPI_Comm other) {
  int rank;
  MPI_Comm_rank(other, &rank);
  MPI_Reduce(MPI_IN_PLACE, sums, 1, MPI_DOUBLE, MPI_SUM, 0, comm);
  return rank;
}
