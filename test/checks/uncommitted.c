// RUN: %check %s
#include <mpi.h>

void column_never_committed(double grid[8][8], int east, int tag, MPI_Comm comm) {
  MPI_Datatype column;
  MPI_Type_vector(8, 1, 8, MPI_DOUBLE, &column);
  MPI_Send(&grid[0][7], 1, column, east, tag, comm); // warn: uncommitted
  MPI_Type_free(&column);
}

void committed_too_late(int *cells, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype row;
  MPI_Request request;
  MPI_Type_contiguous(32, MPI_INT, &row);
  MPI_Irecv(cells, 1, row, peer, tag, comm, &request); // warn: uncommitted
  MPI_Type_commit(&row);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Type_free(&row);
}

void resized_does_not_inherit(const float *matrix, float *mine, MPI_Comm comm) {
  MPI_Datatype column, narrow;
  MPI_Type_vector(4, 1, 16, MPI_FLOAT, &column);
  MPI_Type_commit(&column);
  MPI_Type_create_resized(column, 0, sizeof(float), &narrow);
  MPI_Scatter(matrix, 1, narrow, mine, 4, MPI_FLOAT, 0, comm); // warn: uncommitted
  MPI_Type_free(&narrow);
  MPI_Type_free(&column);
}

void duplicate_made_before_commit(double *xyz, MPI_Comm comm) {
  MPI_Datatype point, copy;
  MPI_Type_contiguous(3, MPI_DOUBLE, &point);
  MPI_Type_dup(point, &copy);
  MPI_Type_commit(&point);
  MPI_Bcast(xyz, 1, copy, 0, comm); // warn: uncommitted
  MPI_Type_free(&copy);
  MPI_Type_free(&point);
}

void committed_on_root_only(int *header, MPI_Comm comm) {
  int rank;
  MPI_Datatype type;
  MPI_Comm_rank(comm, &rank);
  MPI_Type_contiguous(4, MPI_INT, &type);
  if (rank == 0)
    MPI_Type_commit(&type);
  MPI_Bcast(header, 1, type, 0, comm); // warn: uncommitted
  MPI_Type_free(&type);
}

static MPI_Datatype every_other(int n) {
  MPI_Datatype type;
  MPI_Type_vector(n, 1, 2, MPI_DOUBLE, &type);
  return type;
}

void helper_result_packed(const double *signal, int n, char *packed, int size, MPI_Comm comm) {
  int position = 0;
  MPI_Datatype real_parts = every_other(n);
  MPI_Pack(signal, 1, real_parts, packed, size, &position, comm); // warn: uncommitted
  MPI_Type_free(&real_parts);
}

void remote_type_uncommitted(const int *values, int target, MPI_Win win) {
  MPI_Datatype spread;
  MPI_Type_vector(6, 1, 3, MPI_INT, &spread);
  MPI_Put(values, 6, MPI_INT, target, 0, 1, spread, win); // warn: uncommitted
  MPI_Type_free(&spread);
}

void file_type_uncommitted(MPI_File file) {
  MPI_Datatype stripes;
  MPI_Type_vector(10, 4, 16, MPI_FLOAT, &stripes);
  MPI_File_set_view(file, 0, MPI_FLOAT, stripes, "native", MPI_INFO_NULL); // warn: uncommitted
  MPI_Type_free(&stripes);
}

void commit_loop_stops_early(double *slab, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype face[3];
  for (int d = 0; d < 3; d++)
    MPI_Type_vector(4, 1, 2 << d, MPI_DOUBLE, &face[d]);
  for (int d = 0; d < 2; d++)
    MPI_Type_commit(&face[d]);
  MPI_Ssend(slab, 1, face[2], peer, tag, comm); // warn: uncommitted
  for (int d = 0; d < 3; d++)
    MPI_Type_free(&face[d]);
}

void null_process_is_no_excuse(const double *edge, int tag, MPI_Comm comm) {
  MPI_Datatype row;
  MPI_Type_contiguous(8, MPI_DOUBLE, &row);
  MPI_Send(edge, 1, row, MPI_PROC_NULL, tag, comm); // warn: uncommitted
  MPI_Type_free(&row);
}

// Only the outermost type needs a commit.
void building_block(double *cube, MPI_Comm comm) {
  MPI_Datatype line, plane;
  MPI_Type_vector(4, 1, 4, MPI_DOUBLE, &line);
  MPI_Type_create_hvector(4, 1, 16 * sizeof(double), line, &plane);
  MPI_Type_commit(&plane);
  MPI_Bcast(cube, 1, plane, 0, comm);
  MPI_Type_free(&plane);
  MPI_Type_free(&line);
}

// A duplicate inherits the commit.
void duplicate_made_after_commit(double *xyz, MPI_Comm comm) {
  MPI_Datatype point, copy;
  MPI_Type_contiguous(3, MPI_DOUBLE, &point);
  MPI_Type_commit(&point);
  MPI_Type_dup(point, &copy);
  MPI_Bcast(xyz, 1, copy, 0, comm);
  MPI_Type_free(&copy);
  MPI_Type_free(&point);
}

// Both handles name one object, and a second commit does nothing.
void committed_through_a_copy(int *cells, MPI_Comm comm) {
  MPI_Datatype row, alias;
  MPI_Type_contiguous(5, MPI_INT, &row);
  alias = row;
  MPI_Type_commit(&alias);
  MPI_Bcast(cells, 1, row, 0, comm);
  MPI_Type_commit(&row);
  MPI_Type_free(&row);
}

// Size and extent may be asked before the commit.
MPI_Aint gaps_in_column(int n) {
  int size;
  MPI_Aint lb, extent;
  MPI_Datatype column;
  MPI_Type_vector(n, 1, n, MPI_DOUBLE, &column);
  MPI_Type_size(column, &size);
  MPI_Type_get_extent(column, &lb, &extent);
  MPI_Type_free(&column);
  return extent - size;
}

// The send is reached only when the commit ran.
void each_step_guarded(const float *row, int n, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype type;
  int rc = MPI_Type_contiguous(n, MPI_FLOAT, &type);
  if (rc == MPI_SUCCESS)
    rc = MPI_Type_commit(&type);
  if (rc == MPI_SUCCESS)
    MPI_Send(row, 1, type, peer, tag, comm);
  MPI_Type_free(&type);
}

// One condition guards both the commit and the use.
void same_condition_twice(double *row, int shared, MPI_Comm comm) {
  MPI_Datatype type;
  MPI_Type_contiguous(6, MPI_DOUBLE, &type);
  if (shared)
    MPI_Type_commit(&type);
  row[0] = 0.0;
  if (shared)
    MPI_Bcast(row, 1, type, 0, comm);
  MPI_Type_free(&type);
}

void register_type(MPI_Datatype *type);

// A function that is not in sight may commit it.
void committed_elsewhere(long *ids, MPI_Comm comm) {
  MPI_Datatype type;
  MPI_Type_contiguous(2, MPI_LONG, &type);
  register_type(&type);
  MPI_Bcast(ids, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// A type found by its size is predefined.
void matched_by_size(void *values, int n, MPI_Comm comm) {
  MPI_Datatype real;
  MPI_Type_match_size(MPI_TYPECLASS_REAL, 8, &real);
  MPI_Bcast(values, n, real, 0, comm);
}

int queries_that_need_a_commit(const MPI_Status *status, MPI_Comm comm) {
  int size, packed;
  MPI_Datatype row;
  MPI_Type_contiguous(4, MPI_INT, &row);
  MPI_Type_size(row, &size);
  MPI_Pack_size(1, row, comm, &packed); // warn: uncommitted "MPI_Pack_size"
  MPI_Type_commit(&row);
  MPI_Get_count(status, row, &size);
  MPI_Type_free(&row);
  return size + packed;
}
