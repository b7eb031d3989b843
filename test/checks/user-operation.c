// RUN: %check %s
#include <mpi.h>

struct range {
  double low, high;
};

// note+1: "is defined here"
static void add_longs(void *in, void *inout, int *len, MPI_Datatype *type) {
  const long *a = in;
  long *b = inout;
  for (int i = 0; i < *len; i++)
    b[i] += a[i];
}

static void widen(void *in, void *inout, int *len, MPI_Datatype *type) {
  const struct range *a = in;
  struct range *b = inout;
  for (int i = 0; i < *len; i++) {
    b[i].low = a[i].low < b[i].low ? a[i].low : b[i].low;
    b[i].high = a[i].high > b[i].high ? a[i].high : b[i].high;
  }
}

static void add_first(void *in, void *inout, int *len, MPI_Datatype *type) {
  *(long *)inout += *(long *)in;
}

static void add_any(void *in, void *inout, int *len, MPI_Datatype *type) {
  for (int i = 0; i < *len; i++)
    if (*type == MPI_INT)
      ((int *)inout)[i] += ((int *)in)[i];
    else
      ((double *)inout)[i] += ((double *)in)[i];
}

static void add_pairs(void *in, void *inout, int *len, MPI_Datatype *type) {
  for (int i = 0; i < 2 * *len; i++)
    ((long *)inout)[i] += ((long *)in)[i];
}

static void reduce(void *values, int n, MPI_Datatype type, MPI_User_function *function) {
  MPI_Op op;
  MPI_Op_create(function, 1, &op);
  MPI_Allreduce(MPI_IN_PLACE, values, n, type, op, MPI_COMM_WORLD);
  MPI_Op_free(&op);
}

void elements(int *narrow, long *wide, double *real, int n) {
  reduce(narrow, n, MPI_INT, add_longs); // warn: user-operation "reads 'long' where the datatype has MPI_INT"
  reduce(wide, n, MPI_LONG, add_longs);
  reduce(narrow, n, MPI_INT, add_any);
  reduce(real, n, MPI_DOUBLE, add_any);
}

void lengths(struct range *ranges, long *wide, int n) {
  MPI_Datatype pair, range;
  MPI_Type_contiguous(2, MPI_LONG, &pair);
  MPI_Type_commit(&pair);
  MPI_Type_contiguous(sizeof *ranges, MPI_BYTE, &range);
  MPI_Type_commit(&range);
  reduce(ranges, 2 * n, MPI_DOUBLE, widen); // warn: user-operation "steps 16 bytes"
  reduce(ranges, n, range, widen);
  reduce(wide, n, pair, add_longs); // warn: user-operation "takes its length"
  reduce(wide, n, pair, add_pairs);
  reduce(wide, 4, MPI_LONG, add_first); // warn: user-operation "ignores its length"
  reduce(wide, 1, MPI_LONG, add_first);
  MPI_Type_free(&pair);
  MPI_Type_free(&range);
}

static MPI_Op sum;

void create_once(void) { MPI_Op_create(add_longs, 1, &sum); }

void use_later(float *real, long *wide, int n) {
  MPI_Allreduce(MPI_IN_PLACE, real, n, MPI_FLOAT, sum, MPI_COMM_WORLD); // warn: user-operation
  MPI_Allreduce(MPI_IN_PLACE, wide, n, MPI_LONG, sum, MPI_COMM_WORLD);
}

// The callers may always pass one.
void length_at_run_time(long *wide, int n) {
  reduce(wide, n, MPI_LONG, add_first); // strict: user-operation "ignores its length"
}

void length_that_is_tested(long *wide, int n) {
  if (n <= 1)
    reduce(wide, n, MPI_LONG, add_first);
}
