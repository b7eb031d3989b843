// RUN: %clean-here
// RUN: %check --default-only %s --target=aarch64-linux-gnu -ffreestanding
// The widths are those of x86-64, but char and wchar_t are unsigned.
#include <mpi.h>
#include <stddef.h>

// MPI compares the same bits here as on x86-64, so char fits either sign.
void least_level(char *level, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, level, 1, MPI_SIGNED_CHAR, MPI_MIN, comm);
}

void greatest_letter(wchar_t *letter, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, letter, 1, MPI_INT, MPI_MAX, comm); // warn: buffer-type
}

struct spaced {
  char tag;
  long : 0;
  char mark;
};

// A bit-field without a name aligns its record here, and not on x86-64.
void unnamed_bit_field(struct spaced *all, MPI_Comm comm) {
  MPI_Datatype type;
  MPI_Type_create_hindexed_block(2, 1, (MPI_Aint[]){0, offsetof(struct spaced, mark)}, MPI_CHAR,
                                 &type);
  MPI_Type_commit(&type);
  MPI_Bcast(all, 4, type, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&type);
}
