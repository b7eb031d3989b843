// RUN: %check %s
// The MPI-1 datatype routines and markers. Open MPI no longer declares them,
// and the findings must be the same there.
#include <mpi.h>
#include <stddef.h>

struct sample {
  int id;
  double value;
};

#define CHECKED(call) ((call) == MPI_SUCCESS ? 0 : MPI_Abort(MPI_COMM_WORLD, 1))

MPI_Aint old_address(double *u) {
  MPI_Aint where;
  MPI_Address(u, &where); // warn: removed-api
  return where;
}

void old_hvector(int rows, MPI_Aint pitch, MPI_Datatype *out) {
  MPI_Type_hvector(rows, 1, pitch, MPI_DOUBLE, out); // warn: removed-api
}

void old_hindexed(int n, int *lengths, MPI_Aint *at, MPI_Datatype *out) {
  MPI_Type_hindexed(n, lengths, at, MPI_FLOAT, out); // warn: removed-api
}

void inside_a_macro(int n, int *lengths, MPI_Aint *at, MPI_Datatype *types, MPI_Datatype *out) {
  CHECKED(MPI_Type_struct(n, lengths, at, types, out)); // warn: removed-api
}

void old_queries(MPI_Datatype type, MPI_Aint bounds[3]) {
  MPI_Type_lb(type, &bounds[0]);     // warn: removed-api
  MPI_Type_ub(type, &bounds[1]);     // warn: removed-api
  MPI_Type_extent(type, &bounds[2]); // warn: removed-api
}

// The markers also set the extent, so the array is sent at the right stride.
void markers(struct sample *samples, MPI_Comm comm) {
  int lengths[] = {1, 1, 1};
  MPI_Aint at[] = {0, offsetof(struct sample, value), sizeof(struct sample)};
  MPI_Datatype types[3], values;
  types[0] = MPI_LB; // warn: removed-api
  types[1] = MPI_DOUBLE;
  types[2] = MPI_UB; // warn: removed-api
  MPI_Type_create_struct(3, lengths, at, types, &values);
  MPI_Type_commit(&values);
  MPI_Send(samples, 10, values, 1, 0, comm);
  MPI_Type_free(&values);
}

// Each use counts, and the type is still followed to its transfer.
void still_analysed(float *grid, MPI_Comm comm) {
  MPI_Aint extent;
  MPI_Datatype column;
  MPI_Type_extent(MPI_DOUBLE, &extent);                    // warn: removed-api
  MPI_Type_hvector(8, 1, 8 * extent, MPI_DOUBLE, &column); // warn: removed-api
  MPI_Type_commit(&column);
  MPI_Send(grid, 1, column, 1, 0, comm); // warn: buffer-type
  MPI_Type_free(&column);
}

// A use breaks the build even if it never runs.
void never_runs(double *u, MPI_Aint *where) {
  if (0)
    MPI_Address(u, where); // warn: removed-api
}

// The successors.
void successors(double *u, MPI_Datatype *out) {
  MPI_Aint first, second, lb, extent;
  MPI_Datatype column;
  MPI_Get_address(&u[0], &first);
  MPI_Get_address(&u[8], &second);
  MPI_Type_get_extent(MPI_DOUBLE, &lb, &extent);
  MPI_Type_create_hvector(8, 1, second - first, MPI_DOUBLE, &column);
  MPI_Type_create_resized(column, lb, extent, out);
  MPI_Type_free(&column);
}

// These MPI-1 routines were never removed.
void still_standard(int n, int *lengths, int *at, int *size, MPI_Datatype *out) {
  MPI_Type_indexed(n, lengths, at, MPI_INT, out);
  MPI_Type_size(*out, size);
}

// The old name is compiled only for a library that lacks the new one.
void behind_a_version_test(double *u, MPI_Aint *where) {
#if MPI_VERSION < 2
  MPI_Address(u, where);
#else
  MPI_Get_address(u, where);
#endif
}

// Neither this comment's MPI_Type_struct nor a string is a use.
const char *only_mentioned(void) { return "MPI_Type_struct with MPI_UB"; }

// MPI_TAG_UB has nothing to do with MPI_UB.
int largest_tag(MPI_Comm comm) {
  int *limit, found;
  MPI_Comm_get_attr(comm, MPI_TAG_UB, &limit, &found);
  return found ? *limit : 32767;
}
