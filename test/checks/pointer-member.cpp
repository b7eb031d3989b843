// RUN: %check %s -std=c++17 -Wno-invalid-offsetof
// Owners of memory, references and virtual table pointers.
#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <mpi.h>
#include <string>
#include <vector>

struct Options {
  int steps;
  std::string output;
};

struct Cell {
  int id;
  std::vector<double> values;
};

struct Tree {
  double mass;
  std::unique_ptr<Tree> child;
};

struct Shape {
  virtual ~Shape() = default;
  double area;
  int colour;
};

struct Probe {
  int id;
  double &reading;
};

void string_as_bytes(Options &options, MPI_Comm comm) {
  MPI_Bcast(&options, sizeof options, MPI_BYTE, 0, comm); // warn: pointer-member
}

void vectors_in_a_byte_type(std::vector<Cell> &cells, MPI_Comm comm) {
  MPI_Datatype type;
  MPI_Type_contiguous(sizeof(Cell), MPI_BYTE, &type);
  MPI_Type_commit(&type);
  MPI_Send(cells.data(), cells.size(), type, 1, 0, comm); // warn: pointer-member
  MPI_Type_free(&type);
}

void smart_pointer_as_characters(Tree &tree, MPI_Comm comm) {
  MPI_Recv(&tree, sizeof(Tree), MPI_CHAR, 0, 0, comm, MPI_STATUS_IGNORE); // warn: pointer-member
}

void map_as_bytes(std::map<int, double> &table, MPI_Comm comm) {
  MPI_Bcast(&table, sizeof table, MPI_BYTE, 0, comm); // warn: pointer-member
}

template <typename T> void share(T &value, MPI_Comm comm) {
  MPI_Bcast(&value, sizeof(T), MPI_BYTE, 0, comm); // warn: pointer-member
}

void generic_broadcast(double &dt, Cell &cell, MPI_Comm comm) {
  share(dt, comm);
  share(cell, comm);
}

void vector_as_inline_array(MPI_Datatype *out) {
  const int lengths[] = {1, 3};
  const MPI_Aint at[] = {offsetof(Cell, id), offsetof(Cell, values)};
  const MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE};
  MPI_Type_create_struct(2, lengths, at, types, out); // warn: pointer-member
}

void first_block_on_the_vptr(Shape &shape, MPI_Comm comm) {
  const int lengths[] = {1, 1};
  const MPI_Aint at[] = {0, sizeof(double)};
  const MPI_Datatype types[] = {MPI_DOUBLE, MPI_INT};
  MPI_Datatype type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(&shape, 1, type, 0, comm); // warn: pointer-member warn: layout-mismatch
  MPI_Type_free(&type);
}

void polymorphic_object_as_bytes(Shape &shape, MPI_Comm comm) {
  MPI_Bcast(&shape, sizeof shape, MPI_BYTE, 0, comm); // warn: pointer-member
}

void block_on_a_reference(Probe &probe, MPI_Comm comm) {
  const int lengths[] = {1, 1};
  const MPI_Aint at[] = {0, 8};
  const MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE};
  MPI_Datatype type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Send(&probe, 1, type, 1, 0, comm); // warn: pointer-member
  MPI_Type_free(&type);
}

// offsetof accounts for the vptr.
void members_after_the_vptr(Shape &shape, MPI_Comm comm) {
  const int lengths[] = {1, 1};
  const MPI_Aint at[] = {offsetof(Shape, area), offsetof(Shape, colour)};
  const MPI_Datatype types[] = {MPI_DOUBLE, MPI_INT};
  MPI_Datatype type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(&shape, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// The address of a reference is that of its target.
void through_a_reference(Probe &probe, MPI_Comm comm) {
  MPI_Bcast(&probe.reading, 1, MPI_DOUBLE, 0, comm);
}

// The owners stay at home; their contents travel.
void contents_of_members(Options &options, Cell &cell, MPI_Comm comm) {
  MPI_Bcast(&options.steps, 1, MPI_INT, 0, comm);
  MPI_Bcast(options.output.data(), options.output.size(), MPI_CHAR, 0, comm);
  MPI_Bcast(cell.values.data(), cell.values.size() * sizeof(double), MPI_BYTE, 0, comm);
}

class Box {
public:
  Box();
  ~Box();
  double volume() const;
  static std::string units;

private:
  std::array<double, 3> low, high;
};

// Methods, a destructor and a static member add no pointer to the object.
void plain_class_as_bytes(Box &box, MPI_Comm comm) {
  MPI_Bcast(&box, sizeof box, MPI_BYTE, 0, comm);
}
