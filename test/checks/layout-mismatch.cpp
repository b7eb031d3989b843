// RUN: %check %s -std=c++17 -Wno-invalid-offsetof
// Bases, templates and library types as members.
#include <array>
#include <complex>
#include <cstddef>
#include <mpi.h>
#include <utility>
#include <vector>

struct Tagged {
  int tag;
};

struct Atom : Tagged {
  double mass;
  std::array<float, 3> x;
};

struct Empty {};

struct Mode : Empty {
  int number;
  std::complex<double> amplitude;
};

template <typename Index> struct Entry {
  Index row;
  double value;
};

void base_forgotten(Atom &atom, MPI_Comm comm) {
  const int lengths[] = {1, 3};
  const MPI_Aint at[] = {0, sizeof(double)};
  const MPI_Datatype types[] = {MPI_DOUBLE, MPI_FLOAT};
  MPI_Datatype type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(&atom, 1, type, 0, comm); // warn: layout-mismatch warn: layout-mismatch
  MPI_Type_free(&type);
}

void array_member_of_other_elements(MPI_Datatype &out) {
  const int lengths[] = {1, 3};
  const MPI_Aint at[] = {offsetof(Atom, mass), offsetof(Atom, x)};
  const MPI_Datatype types[] = {MPI_DOUBLE, MPI_INT};
  MPI_Type_create_struct(2, lengths, at, types, &out); // warn: layout-mismatch
}

void complex_of_other_precision(MPI_Datatype &out) {
  const int lengths[] = {1, 1};
  const MPI_Aint at[] = {offsetof(Mode, number), offsetof(Mode, amplitude)};
  const MPI_Datatype types[] = {MPI_INT, MPI_CXX_FLOAT_COMPLEX};
  MPI_Type_create_struct(2, lengths, at, types, &out); // warn: layout-mismatch
}

template <typename Index> MPI_Datatype entry_type() {
  const int lengths[] = {1, 1};
  const MPI_Aint at[] = {offsetof(Entry<Index>, row), offsetof(Entry<Index>, value)};
  const MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE};
  MPI_Datatype type;
  MPI_Type_create_struct(2, lengths, at, types, &type); // warn: layout-mismatch
  return type;
}

MPI_Datatype narrow_entries() { return entry_type<int>(); }
MPI_Datatype wide_entries() { return entry_type<long>(); }

void pair_without_its_padding(std::vector<std::pair<int, double>> &row, MPI_Comm comm) {
  const int lengths[] = {1, 1};
  const MPI_Aint at[] = {0, sizeof(int)};
  const MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE};
  MPI_Datatype type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Send(row.data(), 1, type, 1, 0, comm); // warn: layout-mismatch
  MPI_Type_free(&type);
}

// An inherited member is a member.
void with_the_base(Atom &atom, MPI_Comm comm) {
  const int lengths[] = {1, 1, 3};
  const MPI_Aint at[] = {offsetof(Atom, tag), offsetof(Atom, mass), offsetof(Atom, x)};
  const MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_FLOAT};
  MPI_Datatype type;
  MPI_Type_create_struct(3, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(&atom, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// An empty base takes no room, and a complex number is two reals.
void empty_base(MPI_Datatype &out) {
  const int lengths[] = {1, 2};
  const MPI_Aint at[] = {0, offsetof(Mode, amplitude)};
  const MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE};
  MPI_Type_create_struct(2, lengths, at, types, &out);
}

struct Placed {
  double where;
  int cell;
};

struct Marker : Tagged, Placed {};

// The conversion to the second base moves the pointer.
void second_base(Marker &marker, MPI_Comm comm) {
  const int lengths[] = {1, 1};
  const MPI_Aint at[] = {offsetof(Placed, where), offsetof(Placed, cell)};
  const MPI_Datatype types[] = {MPI_DOUBLE, MPI_INT};
  MPI_Datatype type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(static_cast<Placed *>(&marker), 1, type, 0, comm);
  MPI_Type_free(&type);
}

void second_base_without_the_conversion(Marker &marker, MPI_Comm comm) {
  const int lengths[] = {1, 1};
  const MPI_Aint at[] = {offsetof(Placed, where), offsetof(Placed, cell)};
  const MPI_Datatype types[] = {MPI_DOUBLE, MPI_INT};
  MPI_Datatype type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(&marker, 1, type, 0, comm); // warn: layout-mismatch warn: layout-mismatch
  MPI_Type_free(&type);
}
