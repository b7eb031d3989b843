// RUN: %check --default-only %s
// The places where a handle lives, each with a faulty and a right use.
#include <mpi.h>
#include <stdlib.h>

static MPI_Datatype tuple_of(int n, MPI_Datatype element) {
  MPI_Datatype type;
  MPI_Type_contiguous(n, element, &type);
  MPI_Type_commit(&type);
  return type;
}

void helper_result_faulty(float *x, MPI_Comm comm) {
  MPI_Datatype type = tuple_of(3, MPI_DOUBLE);
  MPI_Bcast(x, 1, type, 0, comm); // warn: buffer-type
  MPI_Type_free(&type);
}

// Two calls of one helper give two types.
void helper_result_right(float *x, int *ids, MPI_Comm comm) {
  MPI_Datatype reals = tuple_of(3, MPI_FLOAT), ints = tuple_of(2, MPI_INT);
  MPI_Bcast(x, 1, reals, 0, comm);
  MPI_Bcast(ids, 1, ints, 0, comm);
  MPI_Type_free(&reals);
  MPI_Type_free(&ints);
}

static int make_column(int rows, int cols, MPI_Datatype *out) {
  MPI_Type_vector(rows, 1, cols, MPI_DOUBLE, out);
  return MPI_Type_commit(out);
}

void out_parameter_faulty(MPI_Comm comm) {
  double grid[4][10] = {{0}};
  MPI_Datatype column;
  make_column(10, 4, &column);
  MPI_Send(&grid[0][9], 1, column, 1, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&column);
}

// Rows and columns are in the helper's order.
void out_parameter_right(MPI_Comm comm) {
  double grid[4][10] = {{0}};
  MPI_Datatype column;
  make_column(4, 10, &column);
  MPI_Send(&grid[0][9], 1, column, 1, 0, comm);
  MPI_Type_free(&column);
}

static void share_badly(void *data, int n, MPI_Datatype type) {
  MPI_Bcast(data, n, type, 0, MPI_COMM_WORLD);
}

void wrapper_faulty(int *steps, double *dt) {
  share_badly(steps, 1, MPI_INT);
  share_badly(dt, 1, MPI_INT); // warn: buffer-type
}

static void share(void *data, int n, MPI_Datatype type) {
  MPI_Bcast(data, n, type, 0, MPI_COMM_WORLD);
}

// One call's buffer never meets another call's type.
void wrapper_right(int *steps, double *dt) {
  share(steps, 1, MPI_INT);
  share(dt, 1, MPI_DOUBLE);
}

static MPI_Datatype position_type, face_types[2];

void register_types(void) {
  position_type = tuple_of(3, MPI_DOUBLE);
  face_types[0] = tuple_of(8, MPI_FLOAT);
  face_types[1] = tuple_of(8, MPI_INT);
}

void global_faulty(float *x, MPI_Comm comm) {
  MPI_Bcast(x, 1, position_type, 0, comm); // warn: buffer-type
}

// The global holds what register_types stores in it.
void global_right(double *x, MPI_Comm comm) { MPI_Bcast(x, 1, position_type, 0, comm); }

void global_array_faulty(float *face, MPI_Comm comm) {
  MPI_Bcast(face, 1, face_types[1], 0, comm); // warn: buffer-type
}

// The elements are separate handles.
void global_array_right(float *face, MPI_Comm comm) { MPI_Bcast(face, 1, face_types[0], 0, comm); }

struct domain {
  MPI_Comm comm;
  MPI_Datatype row;
  double *pressure;
  int *mask;
};

void domain_init(struct domain *d) {
  MPI_Type_contiguous(64, MPI_DOUBLE, &d->row);
  MPI_Type_commit(&d->row);
}

void member_faulty(struct domain *d) {
  MPI_Send(d->mask, 1, d->row, 1, 0, d->comm); // warn: buffer-type
}

// The member holds what domain_init stores in it.
void member_right(struct domain *d) { MPI_Send(d->pressure, 1, d->row, 1, 1, d->comm); }

void init_flag_faulty(long *range, MPI_Comm comm) {
  static int ready;
  static MPI_Datatype pair;
  if (!ready) {
    pair = tuple_of(2, MPI_INT);
    ready = 1;
  }
  MPI_Bcast(range, 1, pair, 0, comm); // warn: buffer-type
}

// When the flag is set, so is the handle.
void init_flag_right(long *range, MPI_Comm comm) {
  static int first = 1;
  static MPI_Datatype pair;
  if (first) {
    first = 0;
    pair = tuple_of(2, MPI_LONG);
  }
  MPI_Bcast(range, 1, pair, 0, comm);
}

static MPI_Datatype quaternion_type(void) {
  static MPI_Datatype cached = MPI_DATATYPE_NULL;
  if (cached == MPI_DATATYPE_NULL)
    cached = tuple_of(4, MPI_DOUBLE);
  return cached;
}

void compared_with_null_faulty(MPI_Comm comm) {
  double axis[3] = {0};
  MPI_Bcast(axis, 1, quaternion_type(), 0, comm); // warn: buffer-overrun
}

// The getter never returns the null handle.
void compared_with_null_right(MPI_Comm comm) {
  double rotation[4] = {0};
  MPI_Bcast(rotation, 1, quaternion_type(), 0, comm);
}

static MPI_Datatype current_type;

void use_floats(void) { current_type = MPI_FLOAT; }
void use_doubles(void) { current_type = MPI_DOUBLE; }

void global_set_twice_faulty(double *u, MPI_Comm comm) {
  use_floats();
  MPI_Bcast(u, 8, current_type, 0, comm); // warn: buffer-type
}

// The caller decides which of the two values holds.
void global_set_twice_right(double *u, MPI_Comm comm) { MPI_Bcast(u, 8, current_type, 0, comm); }
