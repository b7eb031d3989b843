// RUN: %check %s -std=c++17
// Strides that inheritance and alignas change.
#include <cstddef>
#include <mpi.h>
#include <vector>

struct Node {
  double weight;
  int id;
};

struct CachedNode : Node {
  double cache[2];
};

struct alignas(64) Counter {
  double total;
  int hits;
};

static MPI_Datatype node_type() {
  const int lengths[] = {1, 1};
  const MPI_Aint at[] = {offsetof(Node, weight), offsetof(Node, id)};
  const MPI_Datatype types[] = {MPI_DOUBLE, MPI_INT};
  MPI_Datatype type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  return type;
}

void base_type_on_derived_elements(MPI_Comm comm) {
  std::vector<CachedNode> nodes(16);
  MPI_Datatype type = node_type();
  MPI_Bcast(nodes.data(), nodes.size(), type, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&type);
}

void cache_line_alignment(MPI_Comm comm) {
  Counter *counters = new Counter[4]();
  const int lengths[] = {1, 1};
  const MPI_Aint at[] = {offsetof(Counter, total), offsetof(Counter, hits)};
  const MPI_Datatype types[] = {MPI_DOUBLE, MPI_INT};
  MPI_Datatype type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Send(counters, 4, type, 1, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&type);
  delete[] counters;
}

template <typename T> MPI_Datatype bytes_of() {
  MPI_Datatype type;
  MPI_Type_contiguous(sizeof(T), MPI_BYTE, &type);
  MPI_Type_commit(&type);
  return type;
}

void derived_type_on_a_base_object(MPI_Comm comm) {
  Node node{};
  MPI_Datatype type = bytes_of<CachedNode>();
  MPI_Bcast(&node, 1, type, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&type);
}

// One object's base part needs no stride.
void base_part_of_one_object(CachedNode &node, MPI_Comm comm) {
  MPI_Datatype type = node_type();
  MPI_Bcast(&node, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// The base's type, resized to the derived class.
void base_part_of_each(MPI_Comm comm) {
  std::vector<CachedNode> nodes(16);
  MPI_Datatype base = node_type(), type;
  MPI_Type_create_resized(base, 0, sizeof(CachedNode), &type);
  MPI_Type_commit(&type);
  MPI_Bcast(nodes.data(), nodes.size(), type, 0, comm);
  MPI_Type_free(&type);
  MPI_Type_free(&base);
}

// sizeof includes the alignment.
void whole_records_as_bytes(std::vector<Counter> &counters, MPI_Comm comm) {
  MPI_Datatype type = bytes_of<Counter>();
  MPI_Bcast(counters.data(), 4, type, 0, comm);
  MPI_Type_free(&type);
}

// The vector holds nx by ny cells, and a ghost cell on each side.
void column_of_a_flat_vector(int nx, int ny, MPI_Comm comm) {
  std::vector<double> u((nx + 2) * (ny + 2));
  MPI_Datatype inner, whole;
  MPI_Type_vector(nx, 1, ny, MPI_DOUBLE, &inner);
  MPI_Type_vector(nx, 1, ny + 2, MPI_DOUBLE, &whole);
  MPI_Type_commit(&inner);
  MPI_Type_commit(&whole);
  MPI_Bcast(&u[ny + 3], 1, whole, 0, comm);
  MPI_Bcast(&u[ny + 3], 1, inner, 0, comm); // warn: extent-mismatch "the rows"
  MPI_Type_free(&inner);
  MPI_Type_free(&whole);
}
