// RUN: %check %s
#include <complex.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>

void sum_of_derived_type(double force[3], MPI_Comm comm) {
  MPI_Datatype vec3;
  MPI_Type_contiguous(3, MPI_DOUBLE, &vec3);
  MPI_Type_commit(&vec3);
  MPI_Allreduce(MPI_IN_PLACE, force, 1, vec3, MPI_SUM, comm); // warn: reduction-op
  MPI_Type_free(&vec3);
}

void maximum_of_duplicate(const int *mine, int *most, MPI_Comm comm) {
  MPI_Datatype index;
  MPI_Type_dup(MPI_INT, &index);
  MPI_Reduce(mine, most, 1, index, MPI_MAX, 0, comm); // warn: reduction-op
  MPI_Type_free(&index);
}

void bitwise_on_doubles(const double *mine, double *checksum, MPI_Comm comm) {
  MPI_Scan(mine, checksum, 1, MPI_DOUBLE, MPI_BXOR, comm); // warn: reduction-op
}

void maximum_of_complex(double complex *modes, int n, MPI_Comm comm, MPI_Request *request) {
  MPI_Iallreduce(MPI_IN_PLACE, modes, n, MPI_C_DOUBLE_COMPLEX, MPI_MAX, comm, request); // warn: reduction-op
}

void sum_of_flags(bool *converged, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, converged, 1, MPI_C_BOOL, MPI_SUM, comm); // warn: reduction-op
}

void location_without_a_pair(double *error, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, error, 1, MPI_DOUBLE, MPI_MAXLOC, comm); // warn: reduction-op
}

struct located {
  double value;
  int rank;
};

static void combine(struct located *best, MPI_Op op, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, best, 1, MPI_DOUBLE_INT, op, comm);
}

void pair_without_a_location(struct located *best, MPI_Comm comm) {
  combine(best, MPI_MIN, comm); // warn: reduction-op
}

void replace_outside_rma(const int *mine, int *last, MPI_Comm comm) {
  MPI_Reduce(mine, last, 1, MPI_INT, MPI_REPLACE, 0, comm); // warn: reduction-op
}

void no_op_in_accumulate(const long *value, int target, MPI_Win win) {
  MPI_Accumulate(value, 1, MPI_LONG, target, 0, 1, MPI_LONG, MPI_NO_OP, win); // warn: reduction-op
}

void add_points(void *in, void *inout, int *n, MPI_Datatype *type);

void user_op_in_accumulate(const double *value, int target, MPI_Win win) {
  MPI_Op add;
  MPI_Op_create(add_points, 1, &add);
  MPI_Accumulate(value, 1, MPI_DOUBLE, target, 0, 1, MPI_DOUBLE, add, win); // warn: reduction-op
  MPI_Op_free(&add);
}

void fetch_with_derived_type(const int *step, int *old, int target, MPI_Win win) {
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_INT, &pair);
  MPI_Type_commit(&pair);
  MPI_Fetch_and_op(step, old, pair, target, 0, MPI_SUM, win); // warn: reduction-op
  MPI_Type_free(&pair);
}

void swap_of_doubles(const double *next, const double *expected, double *old, MPI_Win win) {
  MPI_Compare_and_swap(next, expected, old, MPI_DOUBLE, 0, 0, win); // warn: reduction-op
}

void text_type_as_flags(char *visited, int n, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, visited, n, MPI_CHAR, MPI_LOR, comm); // strict: reduction-op
}

// A derived type may go with the user's own operation.
void derived_type_with_user_op(double force[3], MPI_Comm comm) {
  MPI_Op add;
  MPI_Datatype vec3;
  MPI_Type_contiguous(3, MPI_DOUBLE, &vec3);
  MPI_Type_commit(&vec3);
  MPI_Op_create(add_points, 1, &add);
  MPI_Allreduce(MPI_IN_PLACE, force, 1, vec3, add, comm);
  MPI_Op_free(&add);
  MPI_Type_free(&vec3);
}

// Accumulate takes a derived type made of one predefined type.
void accumulate_into_column(const double *values, int target, MPI_Win win) {
  MPI_Datatype column;
  MPI_Type_vector(8, 1, 8, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  MPI_Accumulate(values, 8, MPI_DOUBLE, target, 0, 1, column, MPI_SUM, win);
  MPI_Accumulate(values, 8, MPI_DOUBLE, target, 1, 1, column, MPI_REPLACE, win);
  MPI_Type_free(&column);
}

// The location operations are defined on the pair types.
void worst_rank(struct located *error, int lightest[2], MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, error, 1, MPI_DOUBLE_INT, MPI_MAXLOC, comm);
  MPI_Allreduce(MPI_IN_PLACE, lightest, 1, MPI_2INT, MPI_MINLOC, comm);
}

// The two explicitly signed character types count as integers.
void small_integers(signed char *spin, uint8_t *level, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, spin, 1, MPI_SIGNED_CHAR, MPI_SUM, comm);
  MPI_Allreduce(MPI_IN_PLACE, level, 1, MPI_UINT8_T, MPI_MAX, comm);
}

// Bytes take the bitwise operations; C integers and bool the logical ones.
void masks_and_flags(unsigned char *mask, int *ok, bool *done, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, mask, 32, MPI_BYTE, MPI_BOR, comm);
  MPI_Allreduce(MPI_IN_PLACE, ok, 1, MPI_INT, MPI_LAND, comm);
  MPI_Allreduce(MPI_IN_PLACE, done, 1, MPI_C_BOOL, MPI_LOR, comm);
}

// Complex numbers and file offsets can be added.
void sums(double complex *overlap, MPI_Offset *start, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, overlap, 1, MPI_C_DOUBLE_COMPLEX, MPI_SUM, comm);
  MPI_Exscan(MPI_IN_PLACE, start, 1, MPI_OFFSET, MPI_SUM, comm);
}

// Each operation meets only the type of its own branch.
void type_and_op_chosen_together(void *value, int is_mask, MPI_Comm comm) {
  MPI_Datatype type = is_mask ? MPI_UINT64_T : MPI_DOUBLE;
  MPI_Op op = is_mask ? MPI_BAND : MPI_MIN;
  MPI_Allreduce(MPI_IN_PLACE, value, 1, type, op, comm);
}

// MPI_NO_OP is the way to read a counter atomically.
void read_counter(long *value, MPI_Win win) {
  long unused = 0;
  MPI_Fetch_and_op(&unused, value, MPI_LONG, 0, 0, MPI_NO_OP, win);
}
