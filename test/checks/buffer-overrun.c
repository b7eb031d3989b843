// RUN: %check %s
// Transfers that reach outside their object.
#include <mpi.h>
#include <stdlib.h>

enum { NX = 8, NY = 6 };

struct packet {
  int length;
  double payload[];
};

void count_too_large(MPI_Comm comm) {
  double box[3];
  MPI_Bcast(box, 6, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

void count_in_bytes(MPI_Comm comm) {
  int dims[4] = {0};
  MPI_Send(dims, sizeof dims, MPI_INT, 1, 0, comm); // warn: buffer-overrun
}

void scalar_as_two(double energy, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, &energy, 2, MPI_DOUBLE, MPI_SUM, comm); // warn: buffer-overrun
}

void start_past_the_ghost_cell(MPI_Comm comm) {
  float line[NX];
  MPI_Recv(line + 1, NX, MPI_FLOAT, 0, 0, comm, MPI_STATUS_IGNORE); // warn: buffer-overrun
}

void allocated_without_sizeof(MPI_Comm comm) {
  double *u = malloc(100);
  MPI_Bcast(u, 100, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
  free(u);
}

void allocated_for_floats(int n, MPI_Comm comm) {
  double *u = malloc(n * sizeof(float));
  MPI_Bcast(u, n, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
  free(u);
}

void one_more_than_allocated(int rows, MPI_Comm comm) {
  int *row_start = calloc(rows, sizeof *row_start);
  MPI_Bcast(row_start, rows + 1, MPI_INT, 0, comm); // warn: buffer-overrun
  free(row_start);
}

void variable_length_array(int n, MPI_Comm comm) {
  double edge[n];
  MPI_Recv(edge, n + 2, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE); // warn: buffer-overrun
}

void column_with_swapped_dimensions(MPI_Comm comm) {
  double grid[NY][NX] = {{0}};
  MPI_Datatype column;
  MPI_Type_vector(NX, 1, NX, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  MPI_Send(grid, 1, column, 1, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&column);
}

void negative_stride_from_the_front(MPI_Comm comm) {
  int order[4] = {0};
  MPI_Datatype reversed;
  MPI_Type_vector(4, 1, -1, MPI_INT, &reversed);
  MPI_Type_commit(&reversed);
  MPI_Send(order, 1, reversed, 1, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&reversed);
}

void indexed_with_byte_offsets(MPI_Comm comm) {
  double u[10] = {0};
  int lengths[2] = {1, 1}, at[2] = {0, 9 * sizeof(double)};
  MPI_Datatype ends;
  MPI_Type_indexed(2, lengths, at, MPI_DOUBLE, &ends);
  MPI_Type_commit(&ends);
  MPI_Send(u, 1, ends, 1, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&ends);
}

void subarray_assumes_ghost_cells(MPI_File file) {
  double u[NY][NX] = {{0}};
  int sizes[2] = {NY + 2, NX + 2}, inner[2] = {NY, NX}, starts[2] = {1, 1};
  MPI_Datatype interior;
  MPI_Type_create_subarray(2, sizes, inner, starts, MPI_ORDER_C, MPI_DOUBLE, &interior);
  MPI_Type_commit(&interior);
  MPI_File_write_all(file, u, 1, interior, MPI_STATUS_IGNORE); // warn: buffer-overrun
  MPI_Type_free(&interior);
}

void darray_on_the_local_part(MPI_Comm comm) {
  int part[4][4] = {{0}};
  int global[2] = {8, 8}, grid[2] = {2, 2};
  int how[2] = {MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_BLOCK};
  int args[2] = {MPI_DISTRIBUTE_DFLT_DARG, MPI_DISTRIBUTE_DFLT_DARG};
  MPI_Datatype block;
  MPI_Type_create_darray(4, 3, 2, global, how, args, grid, MPI_ORDER_C, MPI_INT, &block);
  MPI_Type_commit(&block);
  MPI_Send(part, 1, block, 3, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&block);
}

void gather_into_one_block(int mine) {
  int all;
  MPI_Allgather(&mine, 1, MPI_INT, &all, 1, MPI_INT, MPI_COMM_WORLD); // warn: buffer-overrun
}

void one_per_rank_where_three_are_due(const double *x, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  double *all = malloc(size * sizeof *all);
  MPI_Gather(x, 3, MPI_DOUBLE, all, 3, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
  free(all);
}

void last_displacement_too_far(const int *mine, int n, MPI_Comm pair) {
  int all[8], counts[2] = {4, 4}, displs[2] = {0, 5};
  MPI_Gatherv(mine, n, MPI_INT, all, counts, displs, MPI_INT, 0, pair); // warn: buffer-overrun
}

void nonblocking(MPI_Comm comm) {
  long totals[2] = {0};
  MPI_Request request;
  MPI_Ibcast(totals, 3, MPI_LONG, 0, comm, &request); // warn: buffer-overrun
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void one_sided_origin(MPI_Win win) {
  double row[NY];
  MPI_Get(row, NX, MPI_DOUBLE, 1, 0, NX, MPI_DOUBLE, win); // warn: buffer-overrun
  MPI_Win_fence(0, win);
}

void packed_from_a_short_array(char *message, int size, int *at, MPI_Comm comm) {
  float colour[3] = {0};
  MPI_Pack(colour, 4, MPI_FLOAT, message, size, at, comm); // warn: buffer-overrun
}

void flexible_member_too_short(MPI_Comm comm) {
  struct packet *p = malloc(sizeof *p + 4 * sizeof(double));
  MPI_Bcast(p->payload, 5, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
  free(p);
}

#if MPI_VERSION >= 4
void large_count(MPI_Comm comm) {
  char name[32];
  MPI_Bcast_c(name, 64, MPI_CHAR, 0, comm); // warn(mpi4): buffer-overrun
}
#endif

// The last element is the last one sent.
void exact_fit(int n, MPI_Comm comm) {
  double *u = calloc(n + 2, sizeof *u);
  MPI_Bcast(u, n + 2, MPI_DOUBLE, 0, comm);
  MPI_Bcast(u + 1, n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&u[n + 1], 1, MPI_DOUBLE, 0, comm);
  free(u);
}

// A parameter's length is unknown, whatever its brackets say.
void array_parameter(double u[3], MPI_Comm comm) { MPI_Bcast(u, 300, MPI_DOUBLE, 0, comm); }

// The two sizes are unrelated.
void independent_sizes(int capacity, int n, MPI_Comm comm) {
  int *ids = malloc(capacity * sizeof *ids);
  MPI_Bcast(ids, n, MPI_INT, 0, comm);
  free(ids);
}

// Nothing moves, so a pointer past the end will do.
void empty_transfer(MPI_Comm comm) {
  int ids[4] = {0};
  MPI_Send(ids + 4, 0, MPI_INT, 1, 0, comm);
}

// A vector ends with its last block, not with a whole stride.
void last_column(MPI_Comm comm) {
  double grid[NY][NX] = {{0}};
  MPI_Datatype column;
  MPI_Type_vector(NY, 1, NX, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  MPI_Send(&grid[0][NX - 1], 1, column, 1, 0, comm);
  MPI_Type_free(&column);
}

// Count times extent passes the end, but the data does not.
void extent_passes_the_end(MPI_Comm comm) {
  int ids[7] = {0};
  MPI_Datatype every_other;
  MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &every_other);
  MPI_Type_commit(&every_other);
  MPI_Send(ids, 4, every_other, 1, 0, comm);
  MPI_Type_free(&every_other);
}

// A negative stride that starts from the last element.
void negative_stride_from_the_back(MPI_Comm comm) {
  int order[4] = {0};
  MPI_Datatype reversed;
  MPI_Type_vector(4, 1, -1, MPI_INT, &reversed);
  MPI_Type_commit(&reversed);
  MPI_Send(&order[3], 1, reversed, 1, 0, comm);
  MPI_Type_free(&reversed);
}

// The array has the ghost cells that the subarray assumes.
void subarray_with_ghost_cells(MPI_File file) {
  double u[NY + 2][NX + 2] = {{0}};
  int sizes[2] = {NY + 2, NX + 2}, inner[2] = {NY, NX}, starts[2] = {1, 1};
  MPI_Datatype interior;
  MPI_Type_create_subarray(2, sizes, inner, starts, MPI_ORDER_C, MPI_DOUBLE, &interior);
  MPI_Type_commit(&interior);
  MPI_File_write_all(file, u, 1, interior, MPI_STATUS_IGNORE);
  MPI_Type_free(&interior);
}

// Only the root needs room for every rank.
void full_size_at_the_root_only(const double *x, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  double *all = malloc((rank == 0 ? 3 * size : 1) * sizeof *all);
  MPI_Gather(x, 3, MPI_DOUBLE, all, 3, MPI_DOUBLE, 0, comm);
  free(all);
}

// A fixed limit on the number of ranks is the program's own business.
void room_for_many_ranks(int mine, MPI_Comm comm) {
  int all[64];
  MPI_Allgather(&mine, 1, MPI_INT, all, 1, MPI_INT, comm);
}

// This communicator has one rank.
void gather_from_self(int mine) {
  int all;
  MPI_Allgather(&mine, 1, MPI_INT, &all, 1, MPI_INT, MPI_COMM_SELF);
}

// MPI_IN_PLACE at the root voids the receive count.
void scatter_in_place(double *table, MPI_Comm comm) {
  int rank;
  double mine[4];
  MPI_Comm_rank(comm, &rank);
  MPI_Scatter(table, 4, MPI_DOUBLE, rank == 0 ? MPI_IN_PLACE : mine, rank == 0 ? 400 : 4,
              MPI_DOUBLE, 0, comm);
}

// The target type describes the window, not the origin buffer.
void strided_target(MPI_Win win) {
  double values[4] = {0};
  MPI_Datatype strided;
  MPI_Type_vector(4, 1, 100, MPI_DOUBLE, &strided);
  MPI_Type_commit(&strided);
  MPI_Put(values, 4, MPI_DOUBLE, 1, 0, 1, strided, win);
  MPI_Win_fence(0, win);
  MPI_Type_free(&strided);
}

// A flexible array member reaches as far as its allocation.
void flexible_member(int n, MPI_Comm comm) {
  struct packet *p = malloc(sizeof *p + n * sizeof(double));
  MPI_Bcast(p->payload, n, MPI_DOUBLE, 0, comm);
  free(p);
}

void beyond_any_integer(MPI_Datatype *gibi, MPI_Comm comm) {
  double *values = malloc(sizeof(double) << 30);
  MPI_Type_contiguous(1 << 30, MPI_DOUBLE, gibi);
  MPI_Type_commit(gibi);
  MPI_Bcast(values, 1, *gibi, 0, comm);
  MPI_Bcast(values, 2147483647, *gibi, 0, comm); // warn: buffer-overrun "past the end"
}

void scattered_in_place(MPI_Comm comm) {
  int mine[3] = {0}, both[6] = {0};
  // warn+1: buffer-overrun "for each of 2 ranks"
  MPI_Reduce_scatter_block(MPI_IN_PLACE, mine, 3, MPI_INT, MPI_SUM, comm);
  MPI_Reduce_scatter_block(MPI_IN_PLACE, both, 3, MPI_INT, MPI_SUM, comm);
  MPI_Reduce_scatter_block(both, mine, 3, MPI_INT, MPI_SUM, comm);
}

// The last chunk overruns wherever the chunks leave no rest.
void in_chunks(int n, MPI_Comm comm) {
  double *values = calloc(n, sizeof *values);
  const int chunks = n / 1000;
  for (int i = 0; i < chunks; ++i)
    MPI_Bcast(values + i * 1000, 1000, MPI_DOUBLE, 0, comm);
  for (int i = 0; i < chunks; ++i)
    MPI_Bcast(values + i * 1000, 1001, MPI_DOUBLE, 0, comm); // warn: buffer-overrun "past the end"
  if (n % 1000 > 0)
    MPI_Bcast(values + chunks * 1000, n % 1000, MPI_DOUBLE, 0, comm);
  free(values);
}

// Without a call for the rest, the length may well be always odd.
void panels_of_three_points(int n, MPI_Comm comm) {
  double *values = calloc(n, sizeof *values);
  for (int i = 0; i < n / 2; ++i)
    MPI_Bcast(values + 2 * i, 3, MPI_DOUBLE, 0, comm);
  free(values);
}

void chunks_that_share_an_edge(int n, MPI_Comm comm) {
  double *values = calloc(n, sizeof *values), *nodes = calloc(n + 1, sizeof *nodes);
  for (int i = 0; i < n / 1000; ++i)
    MPI_Bcast(nodes + i * 1000, 1001, MPI_DOUBLE, 0, comm);
  for (int i = 0; i < (n - 1) / 1000; ++i)
    MPI_Bcast(values + i * 1000, 1001, MPI_DOUBLE, 0, comm);
  if (n % 1000 != 0)
    for (int i = 0; i < n / 1000; ++i)
      MPI_Bcast(values + i * 1000, 1001, MPI_DOUBLE, 0, comm);
  MPI_Bcast(values + n / 1000 * 1000, n % 1000, MPI_DOUBLE, 0, comm);
  free(values);
  free(nodes);
}

void column_of_run_time_extents(int nx, int ny, MPI_Comm comm) {
  double *u = calloc(nx * ny, sizeof *u);
  MPI_Datatype column, longer;
  MPI_Type_vector(nx, 1, ny, MPI_DOUBLE, &column);
  MPI_Type_vector(nx + 1, 1, ny, MPI_DOUBLE, &longer);
  MPI_Type_commit(&column);
  MPI_Type_commit(&longer);
  MPI_Bcast(u + ny - 1, 1, column, 0, comm);
  MPI_Bcast(u + ny, 1, column, 0, comm); // warn: buffer-overrun
  MPI_Bcast(u, 1, longer, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&column);
  MPI_Type_free(&longer);
  free(u);
}

void interior_of_run_time_extents(int nx, int ny, MPI_Comm comm) {
  double *padded = calloc((nx + 2) * (ny + 2), sizeof *padded), *bare = calloc(nx * ny, sizeof *bare);
  MPI_Datatype interior;
  MPI_Type_create_subarray(2, (int[]){nx + 2, ny + 2}, (int[]){nx, ny}, (int[]){1, 1}, MPI_ORDER_C,
                           MPI_DOUBLE, &interior);
  MPI_Type_commit(&interior);
  MPI_Bcast(padded, 1, interior, 0, comm);
  MPI_Bcast(bare, 1, interior, 0, comm); // warn: buffer-overrun
  MPI_Bcast(padded, nx * ny, interior, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&interior);
  free(padded);
  free(bare);
}

void column_along_another_axis(int nx, int ny, int nz, MPI_Comm comm) {
  double *grid = calloc(nx * ny * nz, sizeof *grid), *face = calloc(nx * ny, sizeof *face);
  MPI_Datatype column, other;
  MPI_Type_vector(nx, 1, ny, MPI_DOUBLE, &column);
  MPI_Type_vector(nz, 1, ny, MPI_DOUBLE, &other);
  MPI_Type_commit(&column);
  MPI_Type_commit(&other);
  MPI_Bcast(face, 1, column, 0, comm);
  MPI_Bcast(face, 1, other, 0, comm); // strict: buffer-overrun "different axes"
  MPI_Type_free(&column);
  MPI_Type_free(&other);
  free(grid);
  free(face);
}

void window_of_a_run_time_size(int nx, int ny, double *u, int peer, MPI_Comm comm) {
  MPI_Win window;
  MPI_Win_create(u, (MPI_Aint)(nx + 2) * ny * sizeof *u, sizeof *u, MPI_INFO_NULL, comm, &window);
  MPI_Win_fence(0, window);
  MPI_Put(u + ny, ny, MPI_DOUBLE, peer, (nx + 1) * ny, ny, MPI_DOUBLE, window);
  // warn+1: buffer-overrun "past the end of the window"
  MPI_Put(u + ny, ny, MPI_DOUBLE, peer, (nx + 2) * ny, ny, MPI_DOUBLE, window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
}

// The window of the next rank is larger.
void window_that_follows_from_the_rank(double *u, MPI_Comm comm) {
  int rank;
  MPI_Win window;
  MPI_Comm_rank(comm, &rank);
  MPI_Win_create(u, (rank + 1) * sizeof *u, sizeof *u, MPI_INFO_NULL, comm, &window);
  MPI_Win_fence(0, window);
  MPI_Put(u, 1, MPI_DOUBLE, rank + 1, rank + 1, 1, MPI_DOUBLE, window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
}

void bytes_counted_as_floats(int have, int sent, int each, MPI_Comm comm) {
  int bytes = 4 * (have - sent) + each * have + 4;
  char *message = malloc(bytes);
  MPI_Bcast(message, bytes, MPI_BYTE, 0, comm);
  MPI_Bcast(message, bytes, MPI_FLOAT, 0, comm); // warn: buffer-overrun
  free(message);
}
