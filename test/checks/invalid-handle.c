// RUN: %check %s
#include <mpi.h>

void null_handle_sent(const int *cells, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype type = MPI_DATATYPE_NULL;
  MPI_Send(cells, 4, type, peer, tag, comm); // warn: invalid-handle
}

void handle_never_set(double *field, MPI_Comm comm) {
  MPI_Datatype halo;
  MPI_Bcast(field, 1, halo, 0, comm); // warn: invalid-handle
}

void built_on_root_only(float *rgb, MPI_Comm comm) {
  int rank;
  MPI_Datatype pixel = MPI_DATATYPE_NULL;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0) {
    MPI_Type_contiguous(3, MPI_FLOAT, &pixel);
    MPI_Type_commit(&pixel);
  }
  MPI_Bcast(rgb, 1, pixel, 0, comm); // warn: invalid-handle
  if (rank == 0)
    MPI_Type_free(&pixel);
}

void used_after_free(double *xyz, MPI_Comm comm) {
  MPI_Datatype point;
  MPI_Type_contiguous(3, MPI_DOUBLE, &point);
  MPI_Type_commit(&point);
  MPI_Type_free(&point);
  MPI_Bcast(xyz, 1, point, 0, comm); // warn: invalid-handle
}

struct plan {
  int peer, tag;
  MPI_Datatype face;
};

void copy_dangles(double *field, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype face;
  MPI_Type_vector(8, 1, 8, MPI_DOUBLE, &face);
  MPI_Type_commit(&face);
  struct plan plan = {peer, tag, face};
  MPI_Type_free(&face);
  MPI_Send(field, 1, plan.face, plan.peer, plan.tag, comm); // warn: invalid-handle
}

static void release(MPI_Datatype type) { MPI_Type_free(&type); }

void freed_by_helper_and_caller(void) {
  MPI_Datatype row;
  MPI_Type_contiguous(8, MPI_INT, &row);
  release(row);
  MPI_Type_free(&row); // warn: invalid-handle
}

void predefined_freed(void) {
  MPI_Datatype element = MPI_DOUBLE;
  MPI_Type_free(&element); // warn: invalid-handle
}

void matched_type_freed(void) {
  MPI_Datatype real;
  MPI_Type_match_size(MPI_TYPECLASS_REAL, 8, &real);
  MPI_Type_free(&real); // warn: invalid-handle
}

void null_handle_committed(void) {
  MPI_Datatype type = MPI_DATATYPE_NULL;
  MPI_Type_commit(&type); // warn: invalid-handle
}

void block_freed_before_outer_is_built(MPI_Datatype *plane) {
  MPI_Datatype line;
  MPI_Type_contiguous(16, MPI_FLOAT, &line);
  MPI_Type_free(&line);
  MPI_Type_vector(4, 1, 2, line, plane); // warn: invalid-handle
}

void null_type_in_empty_block(MPI_Datatype *out) {
  int lengths[2] = {4, 0};
  MPI_Aint offsets[2] = {0, 16};
  MPI_Datatype types[2] = {MPI_INT, MPI_DATATYPE_NULL};
  MPI_Type_create_struct(2, lengths, offsets, types, out); // warn: invalid-handle
}

void freed_after_finalize(int argc, char **argv) {
  MPI_Datatype row;
  MPI_Init(&argc, &argv);
  MPI_Type_contiguous(8, MPI_INT, &row);
  MPI_Finalize();
  MPI_Type_free(&row); // warn: invalid-handle
}

// A pending operation keeps its type alive.
void freed_while_pending(const double *field, int peer, int tag, MPI_Comm comm) {
  MPI_Request request;
  MPI_Datatype column;
  MPI_Type_vector(8, 1, 8, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  MPI_Isend(field, 1, column, peer, tag, comm, &request);
  MPI_Type_free(&column);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

// The outer type keeps its building block alive.
void block_freed_before_commit(float *volume, MPI_Comm comm) {
  MPI_Datatype line, plane;
  MPI_Type_contiguous(16, MPI_FLOAT, &line);
  MPI_Type_vector(4, 1, 2, line, &plane);
  MPI_Type_free(&line);
  MPI_Type_commit(&plane);
  MPI_Bcast(volume, 1, plane, 0, comm);
  MPI_Type_free(&plane);
}

// Each round builds a new type in the same variable.
void handle_reused(double *level, MPI_Comm comm) {
  MPI_Datatype coarse;
  for (int stride = 1; stride <= 8; stride *= 2) {
    MPI_Type_vector(64 / stride, 1, stride, MPI_DOUBLE, &coarse);
    MPI_Type_commit(&coarse);
    MPI_Bcast(level, 1, coarse, 0, comm);
    MPI_Type_free(&coarse);
  }
}

// MPI_IN_PLACE voids the send type.
void null_type_in_place(int *all, MPI_Comm comm) {
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all, 1, MPI_INT, comm);
}

// The send type of a scatter is ignored away from the root.
void null_type_off_root(const double *all, double *mine, MPI_Comm comm) {
  int rank;
  MPI_Datatype row = MPI_DATATYPE_NULL;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0) {
    MPI_Type_contiguous(8, MPI_DOUBLE, &row);
    MPI_Type_commit(&row);
  }
  MPI_Scatter(all, 1, row, mine, 8, MPI_DOUBLE, 0, comm);
  if (row != MPI_DATATYPE_NULL)
    MPI_Type_free(&row);
}

// MPI_NO_OP voids the origin buffer, count and type.
void atomic_read(long *value, int target, MPI_Win win) {
  MPI_Get_accumulate(0, 0, MPI_DATATYPE_NULL, value, 1, MPI_LONG, target, 0, 1, MPI_LONG,
                     MPI_NO_OP, win);
}

// The handle is freed only on the branch where it is derived.
void predefined_or_derived(double *values, int stride, MPI_Comm comm) {
  MPI_Datatype type = MPI_DOUBLE;
  if (stride != 1) {
    MPI_Type_create_resized(MPI_DOUBLE, 0, stride * sizeof(double), &type);
    MPI_Type_commit(&type);
  }
  MPI_Bcast(values, 10, type, 0, comm);
  if (type != MPI_DOUBLE)
    MPI_Type_free(&type);
}

// The duplicate of a predefined type belongs to the caller.
void duplicate_of_predefined(void) {
  MPI_Datatype index;
  MPI_Type_dup(MPI_INT, &index);
  MPI_Type_set_name(index, "index");
  MPI_Type_free(&index);
}

static void release_once(MPI_Datatype *type) {
  if (*type != MPI_DATATYPE_NULL)
    MPI_Type_free(type);
}

// The first free nulls the handle, so the second is skipped.
void guarded_second_free(void) {
  MPI_Datatype row;
  MPI_Type_contiguous(8, MPI_INT, &row);
  release_once(&row);
  release_once(&row);
}

extern MPI_Datatype particle_type;

// Another file sets this handle.
void handle_from_another_file(void *particles, int n, MPI_Comm comm) {
  MPI_Bcast(particles, n, particle_type, 0, comm);
}

void marked_as_missing(void) {
  MPI_Datatype missing = (MPI_Datatype)MPI_UNDEFINED;
  if (missing != MPI_DATATYPE_NULL)
    MPI_Type_free(&missing); // warn: invalid-handle "is the number -32766"
}
