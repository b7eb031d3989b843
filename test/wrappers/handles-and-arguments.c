// RUN: %check --default-only %s
// Bad handles, counts and operations that pass through thin wrappers.
#include <mpi.h>

static int spread(void *data, int count, MPI_Datatype type) {
  // note+1: "'spread' calls MPI_Bcast here"
  return MPI_Bcast(data, count, type, 0, MPI_COMM_WORLD);
}

static int combine(void *data, MPI_Datatype type, MPI_Op op) {
  // note+1: "'combine' calls MPI_Allreduce here"
  return MPI_Allreduce(MPI_IN_PLACE, data, 1, type, op, MPI_COMM_WORLD);
}

static int repeat(int count, MPI_Datatype element, MPI_Datatype *made) {
  return MPI_Type_contiguous(count, element, made);
}

static int commit(MPI_Datatype *type) { return MPI_Type_commit(type); }

static int release(MPI_Datatype *type) {
  return MPI_Type_free(type); // note: "'release' calls MPI_Type_free here"
}

void all_is_well(double *values) {
  MPI_Datatype triple;
  repeat(3, MPI_DOUBLE, &triple);
  commit(&triple);
  spread(values, 1, triple);
  release(&triple);
}

void not_committed(double *values) {
  MPI_Datatype triple;
  repeat(3, MPI_DOUBLE, &triple);
  spread(values, 1, triple); // warn: uncommitted "'triple'"
  release(&triple);
}

void not_committed_either(int *values) {
  MPI_Datatype pair;
  repeat(2, MPI_INT, &pair);
  spread(values, 1, pair); // warn: uncommitted "'pair'"
  release(&pair);
}

void used_after_its_free(double *values) {
  MPI_Datatype triple;
  repeat(3, MPI_DOUBLE, &triple);
  commit(&triple);
  release(&triple);
  spread(values, 1, triple); // warn: invalid-handle "'triple'"
}

void freed_twice(void) {
  MPI_Datatype triple;
  repeat(3, MPI_DOUBLE, &triple);
  release(&triple);
  release(&triple); // warn: invalid-handle
}

void null_handle(double *values) {
  spread(values, 1, MPI_DATATYPE_NULL); // warn: invalid-handle
}

void negative_counts(int *values) {
  spread(values, 0, MPI_INT);
  spread(values, -1, MPI_INT); // warn: invalid-argument "-1"
  spread(values, -2, MPI_INT); // warn: invalid-argument "-2"
}

void operations(double *real, int *bits) {
  combine(real, MPI_DOUBLE, MPI_SUM);
  combine(bits, MPI_INT, MPI_BAND);
  combine(real, MPI_DOUBLE, MPI_BAND); // warn: reduction-op "MPI_BAND"
  combine(real, MPI_DOUBLE, MPI_BXOR); // warn: reduction-op "MPI_BXOR"
}

void lost_row(double *values) {
  MPI_Datatype row;
  repeat(8, MPI_DOUBLE, &row); // warn: leak
  commit(&row);
  spread(values, 1, row);
}

void lost_plane(double *values) {
  MPI_Datatype plane;
  repeat(64, MPI_DOUBLE, &plane); // warn: leak
  commit(&plane);
  spread(values, 1, plane);
}
