// RUN: %clean-here
// RUN: %check --default-only %s --target=i386-linux-gnu -ffreestanding
// long and pointers have 4 bytes, long double has 12, and nothing in a struct
// is aligned to more than 4.
#include <mpi.h>
#include <stddef.h>
#include <stdint.h>

void widths(int64_t *id, long *steps, size_t *bytes, MPI_Comm comm) {
  MPI_Bcast(id, 1, MPI_LONG, 0, comm);                  // warn: buffer-type
  MPI_Bcast(steps, 1, MPI_INT64_T, 0, comm);            // warn: buffer-type
  MPI_Bcast(bytes, 1, MPI_UNSIGNED_LONG_LONG, 0, comm); // warn: buffer-type
}

void integers_of_mpi(MPI_Aint *at, MPI_Offset *offset, MPI_Count *count, MPI_Comm comm) {
  MPI_Bcast(at, 1, MPI_LONG_LONG, 0, comm); // warn: buffer-type
  MPI_Bcast(offset, 1, MPI_LONG, 0, comm);  // warn: buffer-type
  MPI_Bcast(count, 1, MPI_AINT, 0, comm);   // warn: buffer-type
}

struct weighted {
  int id;
  double weight;
};

void double_after_int(struct weighted *one, MPI_Comm comm) {
  MPI_Datatype type;
  MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, 8},
                         (MPI_Datatype[]){MPI_INT, MPI_DOUBLE}, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(one, 1, type, 0, comm); // warn: layout-mismatch
  MPI_Type_free(&type);
}

struct counter {
  long long total;
  int rank;
};

void padding_after_long_long(struct counter *all, MPI_Comm comm) {
  MPI_Datatype members, type;
  MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, offsetof(struct counter, rank)},
                         (MPI_Datatype[]){MPI_LONG_LONG, MPI_INT}, &members);
  MPI_Type_create_resized(members, 0, 16, &type);
  MPI_Type_free(&members);
  MPI_Type_commit(&type);
  MPI_Bcast(all, 4, type, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&type);
}

struct node {
  struct node *next;
  int key;
  float value;
};

void member_after_pointer(struct node *one, MPI_Comm comm) {
  MPI_Datatype type;
  MPI_Type_create_hindexed(1, (int[]){1}, (MPI_Aint[]){8}, MPI_INT, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(one, 1, type, 0, comm); // warn: layout-mismatch
  MPI_Type_free(&type);
}

void long_double_as_bytes(MPI_Comm comm) {
  long double energy = 0;
  MPI_Bcast(&energy, 16, MPI_BYTE, 0, comm); // warn: buffer-overrun
}

void pair(MPI_Comm comm) {
  struct {
    int64_t value;
    int rank;
  } best = {0};
  MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_LONG_INT, MPI_MAXLOC, comm); // warn: buffer-type
}
