// RUN: %check %s -Wno-incompatible-pointer-types -Wno-pointer-to-int-cast
// Addresses that pass through fewer bits than MPI_Aint has.
#include <mpi.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

struct sample {
  int id;
  double value;
};

static const int ones[2] = {1, 1};

void address_into_an_int(double *u) {
  int where;
  MPI_Get_address(u, &where); // warn: address-narrowing
}

void cast_hides_the_width(double *u) {
  unsigned where[2];
  MPI_Get_address(u, (MPI_Aint *)&where[1]); // warn: address-narrowing
}

int extent_into_an_int(MPI_Datatype type) {
  MPI_Aint lb;
  int extent;
  MPI_Type_get_extent(type, &lb, (MPI_Aint *)&extent); // warn: address-narrowing
  return extent;
}

void int_array_as_displacements(MPI_Datatype *out) {
  int at[2] = {offsetof(struct sample, id), offsetof(struct sample, value)};
  MPI_Datatype types[2] = {MPI_INT, MPI_DOUBLE};
  MPI_Type_create_struct(2, ones, (MPI_Aint *)at, types, out); // warn: address-narrowing
}

void int_parameter_as_displacements(int n, int *offsets, MPI_Datatype *out) {
  MPI_Type_create_hindexed_block(n, 1, offsets, MPI_DOUBLE, out); // warn: address-narrowing
}

void address_through_an_int(double *u, MPI_Datatype *out) {
  MPI_Aint address, at[1];
  MPI_Get_address(u, &address);
  int saved = address;
  at[0] = saved;
  MPI_Type_create_hindexed(1, ones, at, MPI_DOUBLE, out); // warn: address-narrowing
}

void pointer_cast_to_unsigned(int *id, double *value, MPI_Datatype *out) {
  MPI_Aint at[2] = {(unsigned)id, (unsigned)value};
  MPI_Datatype types[2] = {MPI_INT, MPI_DOUBLE};
  MPI_Type_create_struct(2, ones, at, types, out); // warn: address-narrowing
}

static int address_of(const void *p) {
  MPI_Aint address;
  MPI_Get_address(p, &address);
  return (int)address;
}

void helper_returns_int(float *u, MPI_Datatype *out) {
  MPI_Aint at = address_of(u);
  MPI_Type_create_hindexed_block(1, 16, &at, MPI_FLOAT, out); // warn: address-narrowing
}

void stride_between_allocations(MPI_Comm comm) {
  double *re = calloc(8, sizeof *re), *im = calloc(8, sizeof *im);
  MPI_Aint first, second;
  MPI_Datatype both;
  MPI_Get_address(re, &first);
  MPI_Get_address(im, &second);
  int stride = second - first;
  MPI_Type_create_hvector(2, 8, stride, MPI_DOUBLE, &both); // warn: address-narrowing
  MPI_Type_commit(&both);
  MPI_Send(re, 1, both, 1, 0, comm);
  MPI_Type_free(&both);
  free(re);
  free(im);
}

void scatter_from_separate_allocations(char *mine, MPI_Comm pair) {
  char *left = calloc(16, 1), *right = calloc(16, 1);
  int n[2] = {16, 16}, at[2] = {0, (int)(right - left)};
  MPI_Scatterv(left, n, at, MPI_CHAR, mine, 16, MPI_CHAR, 0, pair); // warn: address-narrowing
  free(left);
  free(right);
}

void neighbour_displacements_are_addresses(double *out, double *in, MPI_Comm ring) {
  int to[2] = {0, 8};
  MPI_Aint from[2] = {0, 8};
  MPI_Datatype t[2] = {MPI_DOUBLE, MPI_DOUBLE};
  MPI_Neighbor_alltoallw(out, ones, from, t, in, ones, to, t, ring); // warn: address-narrowing
}

// The addresses keep their width.
void wide_integers(int *id, double *value, MPI_Datatype *out) {
  intptr_t first = (intptr_t)id;
  size_t second = (size_t)value;
  MPI_Aint at[2] = {first, second};
  MPI_Datatype types[2] = {MPI_INT, MPI_DOUBLE};
  MPI_Type_create_struct(2, ones, at, types, out);
}

// ptrdiff_t is as wide as MPI_Aint.
ptrdiff_t address_into_ptrdiff(double *u) {
  ptrdiff_t where;
  MPI_Get_address(u, (MPI_Aint *)&where);
  return where;
}

// A distance within one record fits in an int.
void member_distance(struct sample *s, MPI_Datatype *out) {
  MPI_Aint base, member;
  MPI_Get_address(s, &base);
  MPI_Get_address(&s->value, &member);
  int offset = (int)(member - base);
  MPI_Aint at[2] = {0, offset};
  MPI_Datatype types[2] = {MPI_INT, MPI_DOUBLE};
  MPI_Type_create_struct(2, ones, at, types, out);
}

// So does an offsetof, when it is copied by value.
void offsets_widened(MPI_Datatype *out) {
  int offsets[2] = {offsetof(struct sample, id), offsetof(struct sample, value)};
  MPI_Aint at[2] = {offsets[0], offsets[1]};
  MPI_Datatype types[2] = {MPI_INT, MPI_DOUBLE};
  MPI_Type_create_struct(2, ones, at, types, out);
}

// An int passed by value is converted.
void int_stride(int bytes, MPI_Datatype *out) {
  MPI_Type_create_hvector(4, 1, bytes, MPI_DOUBLE, out);
}

// Both pointers are into one allocation.
void scatter_from_one_allocation(char *mine, MPI_Comm pair) {
  char *left = calloc(32, 1), *right = left + 16;
  int n[2] = {16, 16}, at[2] = {0, (int)(right - left)};
  MPI_Scatterv(left, n, at, MPI_CHAR, mine, 16, MPI_CHAR, 0, pair);
  free(left);
}

// Two parameters may well point into one array.
void distance_between_parameters(double *begin, double *cursor, MPI_Datatype *out) {
  int at[2] = {0, (int)(cursor - begin)};
  MPI_Type_indexed(2, ones, at, MPI_DOUBLE, out);
}

// MPI_Alltoallw takes its byte displacements as ints.
void alltoallw_takes_ints(double *out, double *in, MPI_Comm pair) {
  int at[2] = {0, sizeof(double)};
  MPI_Datatype types[2] = {MPI_DOUBLE, MPI_DOUBLE};
  MPI_Alltoallw(out, ones, at, types, in, ones, at, types, pair);
}

// The narrowed copy never reaches MPI.
int alignment_test(double *u, MPI_Datatype *out) {
  MPI_Aint address;
  MPI_Get_address(u, &address);
  int misaligned = (int)address & 63;
  MPI_Type_create_hindexed(1, ones, &address, MPI_DOUBLE, out);
  return misaligned;
}
