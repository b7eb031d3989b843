// RUN: %clean-here
// RUN: %check --default-only %s --target=x86_64-windows-msvc -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX
// MSVC's layout of classes.
#include <stdint.h>
// With that, MPICH does not ask for <cstdint>.
#include <mpi.h>

struct Body {
  Body();
  double mass;
  int id;
};
struct Charged : Body {
  int sign;
};

// MSVC puts no member into the padding of a base.
void member_in_padding_of_base(Charged *one, MPI_Comm comm) {
  const int lengths[] = {1, 2};
  const MPI_Aint offsets[] = {0, 8};
  const MPI_Datatype types[] = {MPI_DOUBLE, MPI_INT};
  MPI_Datatype type;
  MPI_Type_create_struct(2, lengths, offsets, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(one, 1, type, 0, comm); // warn: layout-mismatch
  MPI_Type_free(&type);
}

struct Printable {};
struct Sortable {};
struct Sample : Printable, Sortable {
  double value;
};

// Only one empty base takes no room.
void two_empty_bases(Sample *all, MPI_Comm comm) {
  MPI_Bcast(all, 4, MPI_DOUBLE, 0, comm); // warn: buffer-type
}

void offset_as_long(MPI_Offset *offset, MPI_Comm comm) {
  MPI_Bcast(offset, 1, MPI_LONG, 0, comm); // warn: buffer-type
}
