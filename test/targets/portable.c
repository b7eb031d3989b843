// RUN: %check %s --target=i386-linux-gnu -ffreestanding
// RUN: %check %s --target=aarch64-linux-gnu -ffreestanding
// RUN: %check %s --target=x86_64-windows-msvc -ffreestanding
// RUN: %check %s --target=x86_64-w64-mingw32 -ffreestanding
// Code that is right on every target, even for the strict checks.
#include <mpi.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(sizeof(MPI_Aint) == sizeof(void *), "an address fits");
_Static_assert(sizeof(MPI_Offset) == 8 && sizeof(MPI_Count) == 8, "a large file fits");

#if SIZE_MAX == UINT64_MAX
#define SIZE_TYPE MPI_UINT64_T
#else
#define SIZE_TYPE MPI_UINT32_T
#endif

void scalars(int64_t *id, long *steps, size_t *bytes, long double *energy, wchar_t *text,
             char *name, MPI_Comm comm) {
  MPI_Bcast(id, 1, MPI_INT64_T, 0, comm);
  MPI_Bcast(steps, 1, MPI_LONG, 0, comm);
  MPI_Bcast(bytes, 1, SIZE_TYPE, 0, comm);
  MPI_Bcast(energy, 1, MPI_LONG_DOUBLE, 0, comm);
  MPI_Bcast(text, 8, MPI_WCHAR, 0, comm);
  MPI_Bcast(name, 8, MPI_CHAR, 0, comm);
}

void integers_of_mpi(MPI_Aint *at, MPI_Offset *offset, MPI_Count *count, MPI_Comm comm) {
  MPI_Bcast(at, 1, MPI_AINT, 0, comm);
  MPI_Bcast(offset, 1, MPI_OFFSET, 0, comm);
  MPI_Bcast(count, 1, MPI_COUNT, 0, comm);
}

void pairs(MPI_Comm comm) {
  struct { double value; int rank; } real[3] = {0};
  struct { long value; int rank; } whole[3] = {0};
  struct { long double value; int rank; } wide[3] = {0};
  MPI_Allreduce(MPI_IN_PLACE, real, 3, MPI_DOUBLE_INT, MPI_MINLOC, comm);
  MPI_Allreduce(MPI_IN_PLACE, whole, 3, MPI_LONG_INT, MPI_MINLOC, comm);
  MPI_Allreduce(MPI_IN_PLACE, wide, 3, MPI_LONG_DOUBLE_INT, MPI_MINLOC, comm);
}

struct particle {
  int id;
  double mass;
  long steps;
  long double energy;
  char kind;
};

static const int lengths[] = {1, 1, 1, 1, 1};

// The alignment of the members pads the extent to the size of the record.
void by_offsetof(struct particle *all, MPI_Comm comm) {
  const MPI_Aint offsets[] = {offsetof(struct particle, id), offsetof(struct particle, mass),
                              offsetof(struct particle, steps), offsetof(struct particle, energy),
                              offsetof(struct particle, kind)};
  const MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_LONG, MPI_LONG_DOUBLE, MPI_CHAR};
  MPI_Datatype type;
  MPI_Type_create_struct(5, lengths, offsets, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(all, 4, type, 0, comm);
  MPI_Type_free(&type);
}

void by_addresses(struct particle *all, MPI_Comm comm) {
  MPI_Aint base, offsets[2];
  MPI_Get_address(all, &base);
  MPI_Get_address(&all->mass, &offsets[0]);
  offsets[0] = MPI_Aint_diff(offsets[0], base);
  offsets[1] = (char *)&all->steps - (char *)all;
  MPI_Datatype members, type;
  MPI_Type_create_struct(2, lengths, offsets, (MPI_Datatype[]){MPI_DOUBLE, MPI_LONG}, &members);
  MPI_Type_create_resized(members, 0, sizeof *all, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(all, 4, type, 0, comm);
  MPI_Type_free(&members);
  MPI_Type_free(&type);
}

void from_bottom(double *x, int *n, MPI_Comm comm) {
  MPI_Aint at[2];
  MPI_Get_address(x, &at[0]);
  MPI_Get_address(n, &at[1]);
  MPI_Datatype type;
  MPI_Type_create_struct(2, lengths, at, (MPI_Datatype[]){MPI_DOUBLE, MPI_INT}, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(MPI_BOTTOM, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// size_t has 32 bits on i386, so its negation is a large number until it is an MPI_Aint.
void backwards(MPI_Comm comm) {
  double cells[8] = {0};
  MPI_Datatype type;
  MPI_Type_create_hvector(8, 1, -sizeof(double), MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(&cells[7], 1, type, 0, comm);
  MPI_Type_free(&type);
}
