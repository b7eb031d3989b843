// RUN: %check --default-only %s
// Types that describe a record otherwise than member by member.
#include <mpi.h>
#include <stddef.h>

typedef struct {
  double x[3], v[3];
  int id, cell;
  double mass;
} Atom;

static void share(Atom *atom, MPI_Datatype type, MPI_Comm comm) {
  MPI_Type_commit(&type);
  MPI_Bcast(atom, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// Ghost atoms need only a position and a name.
void some_members(Atom *atom, MPI_Comm comm) {
  int lengths[] = {3, 1};
  MPI_Aint at[] = {offsetof(Atom, x), offsetof(Atom, id)};
  MPI_Datatype types[] = {MPI_DOUBLE, MPI_INT}, type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  share(atom, type, comm);
}

// The order of blocks is the order on the wire.
void out_of_order(Atom *atom, MPI_Comm comm) {
  int lengths[] = {1, 1, 3};
  MPI_Aint at[] = {offsetof(Atom, mass), offsetof(Atom, cell), offsetof(Atom, x)};
  MPI_Datatype types[] = {MPI_DOUBLE, MPI_INT, MPI_DOUBLE}, type;
  MPI_Type_create_struct(3, lengths, at, types, &type);
  share(atom, type, comm);
}

// Neighbours of one type share a block.
void one_block_for_two_members(Atom *atom, MPI_Comm comm) {
  int lengths[] = {6, 2, 1};
  MPI_Aint at[] = {offsetof(Atom, x), offsetof(Atom, id), offsetof(Atom, mass)};
  MPI_Datatype types[] = {MPI_DOUBLE, MPI_INT, MPI_DOUBLE}, type;
  MPI_Type_create_struct(3, lengths, at, types, &type);
  share(atom, type, comm);
}

// Members of one type need no struct constructor.
void hindexed(Atom *atom, MPI_Comm comm) {
  int lengths[] = {3, 1};
  MPI_Aint at[] = {offsetof(Atom, v), offsetof(Atom, mass)};
  MPI_Datatype type;
  MPI_Type_create_hindexed(2, lengths, at, MPI_DOUBLE, &type);
  share(atom, type, comm);
}
