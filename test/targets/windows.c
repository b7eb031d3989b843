// RUN: %clean-here
// RUN: %check --default-only %s --target=x86_64-windows-msvc -ffreestanding
// long has 4 bytes though a pointer has 8, wchar_t has 2, long double has 8,
// and a bit-field shares storage only with those of its own size.
#include <mpi.h>
#include <stddef.h>
#include <stdint.h>

void widths(int64_t *id, size_t *bytes, ptrdiff_t *gap, wchar_t *text, MPI_Comm comm) {
  MPI_Bcast(id, 1, MPI_LONG, 0, comm);             // warn: buffer-type
  MPI_Bcast(bytes, 1, MPI_UNSIGNED_LONG, 0, comm); // warn: buffer-type
  MPI_Bcast(gap, 1, MPI_LONG, 0, comm);            // warn: buffer-type
  MPI_Bcast(text, 8, MPI_INT, 0, comm);            // warn: buffer-type
}

void integers_of_mpi(MPI_Aint *at, MPI_Offset *offset, MPI_Count *count, MPI_Comm comm) {
  MPI_Bcast(at, 1, MPI_LONG, 0, comm);     // warn: buffer-type
  MPI_Bcast(offset, 1, MPI_LONG, 0, comm); // warn: buffer-type
  MPI_Bcast(count, 1, MPI_LONG, 0, comm);  // warn: buffer-type
}

long address_in_long(double *cell) {
  long where;
  MPI_Get_address(cell, (MPI_Aint *)&where); // warn: address-narrowing
  return where;
}

void long_double_as_bytes(MPI_Comm comm) {
  long double energy = 0;
  MPI_Bcast(&energy, 16, MPI_BYTE, 0, comm); // warn: buffer-overrun
}

struct flagged {
  char kind : 4;
  int level : 4;
  float weight;
};

void member_after_bit_fields(struct flagged *one, MPI_Comm comm) {
  MPI_Datatype type;
  MPI_Type_create_struct(2, (int[]){4, 1}, (MPI_Aint[]){0, 4},
                         (MPI_Datatype[]){MPI_BYTE, MPI_FLOAT}, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(one, 1, type, 0, comm); // warn: layout-mismatch
  MPI_Type_free(&type);
}

void pair(MPI_Comm comm) {
  struct {
    int64_t value;
    int rank;
  } best = {0};
  MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_LONG_INT, MPI_MAXLOC, comm); // warn: buffer-type
}
