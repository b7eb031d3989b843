// RUN: %check %s
#include <mpi.h>
#include <stdlib.h>

void built_on_every_exchange(double *field, int ny, int east, int tag, MPI_Comm comm) {
  MPI_Datatype column;
  MPI_Type_vector(ny, 1, 64, MPI_DOUBLE, &column); // warn: leak
  MPI_Type_commit(&column);
  MPI_Send(field, 1, column, east, tag, comm);
}

void freed_after_the_loop(float *levels, MPI_Comm comm) {
  MPI_Datatype coarse;
  for (int stride = 1; stride <= 8; stride *= 2) {
    MPI_Type_vector(64 / stride, 1, stride, MPI_FLOAT, &coarse); // warn: leak
    MPI_Type_commit(&coarse);
    MPI_Bcast(levels, 1, coarse, 0, comm);
  }
  MPI_Type_free(&coarse);
}

void building_block_forgotten(MPI_Datatype *out) {
  MPI_Datatype column;
  MPI_Type_vector(8, 1, 8, MPI_INT, &column); // warn: leak
  MPI_Type_create_resized(column, 0, sizeof(int), out);
  MPI_Type_commit(out);
}

void resized_over_itself(MPI_Datatype *type) {
  MPI_Type_vector(8, 1, 8, MPI_INT, type); // warn: leak
  MPI_Type_create_resized(*type, 0, sizeof(int), type);
  MPI_Type_commit(type);
}

void workers_return_early(const double *xyz, int tag, MPI_Comm comm) {
  int rank;
  MPI_Datatype point;
  MPI_Comm_rank(comm, &rank);
  MPI_Type_contiguous(3, MPI_DOUBLE, &point); // warn: leak
  MPI_Type_commit(&point);
  if (rank != 0)
    return;
  MPI_Send(xyz, 1, point, 1, tag, comm);
  MPI_Type_free(&point);
}

void duplicate_of_predefined(int *ids, int n, MPI_Comm comm) {
  MPI_Datatype index;
  MPI_Type_dup(MPI_INT, &index); // warn: leak
  MPI_Bcast(ids, n, index, 0, comm);
}

static MPI_Datatype row_of(int n) {
  MPI_Datatype row;
  MPI_Type_contiguous(n, MPI_DOUBLE, &row);
  MPI_Type_commit(&row);
  return row;
}

void helper_result_dropped(double *matrix, int n, MPI_Comm comm) {
  MPI_Bcast(matrix, n, row_of(n), 0, comm); // warn: leak
}

void nulled_instead_of_freed(long *ids, MPI_Comm comm) {
  MPI_Datatype edge;
  MPI_Type_contiguous(2, MPI_LONG, &edge); // warn: leak
  MPI_Type_commit(&edge);
  MPI_Bcast(ids, 1, edge, 0, comm);
  edge = MPI_DATATYPE_NULL;
}

// The caller gets the handle.
MPI_Datatype returned(int n) {
  MPI_Datatype row;
  MPI_Type_contiguous(n, MPI_FLOAT, &row);
  MPI_Type_commit(&row);
  return row;
}

struct grid {
  int nx, ny;
  MPI_Datatype column;
};

// The caller's object keeps the handle.
void stored_in_member(struct grid *grid) {
  MPI_Type_vector(grid->ny, 1, grid->nx, MPI_DOUBLE, &grid->column);
  MPI_Type_commit(&grid->column);
}

// The handle leaves inside the new object.
struct grid *stored_in_new_object(int nx, int ny) {
  struct grid *grid = calloc(1, sizeof *grid);
  if (!grid)
    return NULL;
  MPI_Type_vector(ny, 1, nx, MPI_DOUBLE, &grid->column);
  return grid;
}

// A copy outlives the overwrite and is freed.
void resized_through_a_copy(MPI_Datatype *type) {
  MPI_Type_vector(8, 1, 8, MPI_INT, type);
  MPI_Datatype wide = *type;
  MPI_Type_create_resized(wide, 0, sizeof(int), type);
  MPI_Type_free(&wide);
}

void free_at_exit(MPI_Datatype type);

// A function that is not in sight may keep the handle.
void handed_to_registry(void) {
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_INT, &pair);
  free_at_exit(pair);
}

// Every path that goes on running passes the free.
int common_exit(double *xyz, int n, MPI_Comm comm) {
  int rc = 0;
  MPI_Datatype point;
  MPI_Type_contiguous(3, MPI_DOUBLE, &point);
  MPI_Type_commit(&point);
  if (n < 0)
    abort();
  if (n == 0)
    goto done;
  rc = MPI_Bcast(xyz, n, point, 0, comm);
done:
  MPI_Type_free(&point);
  return rc;
}

// The second loop frees what the first one built.
void one_type_for_each_neighbour(int n, const int *widths) {
  MPI_Datatype *types = malloc(n * sizeof *types);
  for (int i = 0; i < n; i++)
    MPI_Type_contiguous(widths[i], MPI_DOUBLE, &types[i]);
  for (int i = 0; i < n; i++)
    MPI_Type_free(&types[i]);
  free(types);
}

// A type found by its size is predefined and has no owner.
void matched_by_size(void *values, MPI_Comm comm) {
  MPI_Datatype integer;
  MPI_Type_match_size(MPI_TYPECLASS_INTEGER, 4, &integer);
  MPI_Bcast(values, 1, integer, 0, comm);
}
