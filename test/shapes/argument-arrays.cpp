// RUN: %check %s -std=c++17
// Standard containers as a constructor's arrays, each faulty and right.
#include <array>
#include <cstddef>
#include <mpi.h>
#include <vector>

struct Edge {
  long from, to;
  float weight;
};

void std_array_faulty(MPI_Datatype &out) {
  std::array<int, 2> lengths{2, 1};
  std::array<MPI_Aint, 2> at{offsetof(Edge, from), offsetof(Edge, weight)};
  std::array<MPI_Datatype, 2> types{MPI_INT, MPI_FLOAT};
  MPI_Type_create_struct(at.size(), lengths.data(), at.data(), types.data(), &out); // warn: layout-mismatch
}

// The range loop makes the addresses relative.
void std_array_right(Edge &edge, MPI_Comm comm) {
  std::array<int, 3> lengths;
  std::array<MPI_Aint, 3> at;
  std::array<MPI_Datatype, 3> types{MPI_LONG, MPI_LONG, MPI_FLOAT};
  lengths.fill(1);
  MPI_Get_address(&edge.from, &at[0]);
  MPI_Get_address(&edge.to, &at[1]);
  MPI_Get_address(&edge.weight, &at[2]);
  const MPI_Aint base = at.front();
  for (auto &displacement : at)
    displacement -= base;
  MPI_Datatype type;
  MPI_Type_create_struct(at.size(), lengths.data(), at.data(), types.data(), &type);
  MPI_Type_commit(&type);
  MPI_Bcast(&edge, 1, type, 0, comm);
  MPI_Type_free(&type);
}

void push_back_faulty(MPI_Datatype &out) {
  std::vector<MPI_Aint> at;
  std::vector<MPI_Datatype> types;
  at.push_back(offsetof(Edge, to));
  types.push_back(MPI_LONG);
  at.push_back(offsetof(Edge, weight));
  types.push_back(MPI_DOUBLE);
  std::vector<int> lengths(at.size(), 1);
  MPI_Type_create_struct(at.size(), &lengths[0], &at[0], &types[0], &out); // warn: layout-mismatch
}

// A lambda adds each member with its own type.
void push_back_right(MPI_Datatype &out) {
  std::vector<int> lengths;
  std::vector<MPI_Aint> at;
  std::vector<MPI_Datatype> types;
  auto add = [&](MPI_Aint offset, int length, MPI_Datatype type) {
    at.push_back(offset);
    lengths.push_back(length);
    types.push_back(type);
  };
  add(offsetof(Edge, from), 2, MPI_LONG);
  add(offsetof(Edge, weight), 1, MPI_FLOAT);
  MPI_Type_create_struct(at.size(), lengths.data(), at.data(), types.data(), &out);
}

void initializer_lists_faulty(MPI_Datatype &out) {
  const std::vector<int> lengths = {3, 1};
  const std::vector<MPI_Aint> at = {offsetof(Edge, from), offsetof(Edge, weight)};
  const std::vector<MPI_Datatype> types = {MPI_LONG, MPI_FLOAT};
  MPI_Type_create_struct(2, lengths.data(), at.data(), types.data(), &out); // warn: layout-mismatch
}

// The last type is replaced after the vector is made.
void initializer_lists_right(MPI_Datatype &out) {
  const std::vector<int> lengths = {2, 1};
  const std::vector<MPI_Aint> at = {offsetof(Edge, from), offsetof(Edge, weight)};
  std::vector<MPI_Datatype> types(2, MPI_LONG);
  types.back() = MPI_FLOAT;
  MPI_Type_create_struct(2, lengths.data(), at.data(), types.data(), &out);
}
