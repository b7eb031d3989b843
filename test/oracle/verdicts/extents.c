// RUN: %check %s
// A default finding needs a type to be wrong by the standard, in Open MPI and
// in MPICH. Where they disagree the finding is strict. The comments give the
// three extents in that order.
#include <mpi.h>
#include <stddef.h>

static MPI_Datatype two(MPI_Datatype first, MPI_Aint at, MPI_Datatype second) {
  int lengths[2] = {1, 1};
  MPI_Aint offsets[2] = {0, at};
  MPI_Datatype types[2] = {first, second}, both;
  MPI_Type_create_struct(2, lengths, offsets, types, &both);
  MPI_Type_commit(&both);
  return both;
}

typedef struct __attribute__((packed)) {
  double low;
  char unsent;
  double high;
} Packed;

// 24, 24, 17.
void right_only_in_mpich(void) {
  Packed all[4] = {0};
  MPI_Datatype type = two(MPI_DOUBLE, offsetof(Packed, high), MPI_DOUBLE);
  MPI_Bcast(all, 3, type, 0, MPI_COMM_WORLD); // strict: extent-mismatch "24 by the standard, 24 in Open MPI and 17 in MPICH"
  MPI_Type_free(&type);
}

// 24, 24, 17: MPICH sees through the wrapper.
void right_only_in_mpich_through_a_wrapper(void) {
  Packed all[4] = {0};
  MPI_Datatype real;
  MPI_Type_contiguous(1, MPI_DOUBLE, &real);
  MPI_Datatype type = two(MPI_DOUBLE, offsetof(Packed, high), real);
  MPI_Bcast(all, 3, type, 0, MPI_COMM_WORLD); // strict: extent-mismatch "17 in MPICH"
  MPI_Type_free(&type);
  MPI_Type_free(&real);
}

// The standard's four copies would overrun the array; MPICH's do not.
void overruns_but_not_in_mpich(void) {
  Packed all[4] = {0};
  MPI_Datatype type = two(MPI_DOUBLE, offsetof(Packed, high), MPI_DOUBLE);
  MPI_Bcast(all, 4, type, 0, MPI_COMM_WORLD); // strict: extent-mismatch
  MPI_Type_free(&type);
}

// A displacement counts in each library's own extent.
void gathers_within_the_array_in_mpich(void) {
  Packed one = {0}, all[4];
  int counts[2] = {1, 1}, starts[2] = {0, 3};
  MPI_Datatype type = two(MPI_DOUBLE, offsetof(Packed, high), MPI_DOUBLE);
  MPI_Gatherv(&one, 1, type, all, counts, starts, type, 0, MPI_COMM_WORLD); // strict: extent-mismatch
  MPI_Type_free(&type);
}

void one_copy_needs_no_extent(void) {
  Packed one = {0};
  MPI_Datatype type = two(MPI_DOUBLE, offsetof(Packed, high), MPI_DOUBLE);
  MPI_Bcast(&one, 1, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
}

void a_resize_settles_it(void) {
  Packed all[4] = {0};
  MPI_Datatype raw = two(MPI_DOUBLE, offsetof(Packed, high), MPI_DOUBLE), type;
  MPI_Type_create_resized(raw, 0, sizeof(Packed), &type);
  MPI_Type_commit(&type);
  MPI_Bcast(all, 4, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
  MPI_Type_free(&raw);
}

typedef struct __attribute__((packed)) {
  double low;
  char unsent;
  double high;
  short tail;
} Longer;

// 24, 24, 17, and the record has 19.
void wrong_in_different_ways(void) {
  Longer all[8] = {0};
  MPI_Datatype type = two(MPI_DOUBLE, offsetof(Longer, high), MPI_DOUBLE);
  MPI_Bcast(all, 3, type, 0, MPI_COMM_WORLD); // warn: extent-mismatch
  MPI_Type_free(&type);
}

typedef struct __attribute__((packed)) {
  double low;
  char unsent;
  long high;
} Mixed;

// 24, 24, 24.
void wrong_alike(void) {
  Mixed all[8] = {0};
  MPI_Datatype type = two(MPI_DOUBLE, offsetof(Mixed, high), MPI_LONG);
  MPI_Bcast(all, 3, type, 0, MPI_COMM_WORLD); // warn: extent-mismatch
  MPI_Type_free(&type);
}

typedef struct __attribute__((packed)) {
  int id;
  double mass;
  char kind;
  char unsent[3];
} Body;

// 16, 24, 16.
void wrong_only_in_open_mpi(void) {
  Body all[8] = {0};
  int lengths[3] = {1, 1, 1};
  MPI_Aint offsets[3] = {offsetof(Body, mass), offsetof(Body, kind), offsetof(Body, id)};
  MPI_Datatype types[3] = {MPI_DOUBLE, MPI_CHAR, MPI_INT}, type;
  MPI_Type_create_struct(3, lengths, offsets, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(all, 3, type, 0, MPI_COMM_WORLD); // strict: extent-mismatch "16 by the standard, 24 in Open MPI and 16 in MPICH"
  MPI_Type_free(&type);
}

typedef struct {
  struct {
    double value;
    char flag;
  } inner;
  int id;
} Outer;

// 16, 16, 24: the markers of the inner type are sticky, except in MPICH.
void sticky_markers(void) {
  Outer all[4] = {0};
  MPI_Datatype raw = two(MPI_DOUBLE, 8, MPI_CHAR), inner;
  MPI_Type_create_resized(raw, 0, sizeof all->inner, &inner);
  MPI_Datatype type = two(inner, offsetof(Outer, id), MPI_INT);
  MPI_Bcast(all, 4, type, 0, MPI_COMM_WORLD); // strict: extent-mismatch "16 by the standard, 16 in Open MPI and 24 in MPICH"
  MPI_Type_free(&type);
  MPI_Type_free(&inner);
  MPI_Type_free(&raw);
}

// 8, 16, 16: only the libraries let a member without data stretch a type.
void wrong_only_by_the_standard(void) {
  struct { double value; char unsent[8]; } all[4] = {0};
  MPI_Datatype nothing;
  MPI_Type_contiguous(0, MPI_INT, &nothing);
  MPI_Datatype type = two(MPI_DOUBLE, sizeof *all, nothing);
  MPI_Bcast(all, 4, type, 0, MPI_COMM_WORLD); // strict: extent-mismatch "8 by the standard, 16 in Open MPI and 16 in MPICH"
  MPI_Type_free(&type);
  MPI_Type_free(&nothing);
}
