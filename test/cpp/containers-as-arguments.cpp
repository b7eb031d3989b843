// RUN: %check %s -std=c++20
#include <array>
#include <cstddef>
#include <memory>
#include <mpi.h>
#include <span>
#include <vector>

struct Body {
  int id;
  double position[3];
};

// The arrays describe both members.
void std_arrays(MPI_Datatype *out) {
  const std::array<int, 2> lengths{1, 3};
  const std::array<MPI_Aint, 2> offsets{offsetof(Body, id), offsetof(Body, position)};
  const std::array<MPI_Datatype, 2> types{MPI_INT, MPI_DOUBLE};
  MPI_Type_create_struct(types.size(), lengths.data(), offsets.data(), types.data(), out);
}

void vectors_with_wrong_type(MPI_Datatype *out) {
  std::vector<int> lengths{1, 3};
  std::vector<MPI_Aint> offsets;
  std::vector<MPI_Datatype> types;
  offsets.push_back(offsetof(Body, id));
  types.push_back(MPI_INT);
  offsets.emplace_back(offsetof(Body, position));
  types.emplace_back(MPI_FLOAT);
  MPI_Type_create_struct(types.size(), &lengths[0], &offsets[0], &types[0], out); // warn: layout-mismatch
}

void braces_instead_of_parentheses(MPI_Datatype *out) {
  std::vector<int> lengths{4, 1}, starts{0, 2, 4, 6};
  MPI_Type_indexed(starts.size(), lengths.data(), starts.data(), MPI_INT, out); // warn: invalid-argument
}

// Parentheses give four lengths of one.
void filled_vector(MPI_Datatype *out) {
  std::vector<int> lengths(4, 1), starts{0, 2, 4, 6};
  MPI_Type_indexed(starts.size(), lengths.data(), starts.data(), MPI_INT, out);
}

void index_repeated_in_span(double *nodes, MPI_Comm comm) {
  const int all[4] = {1, 5, 5, 9};
  std::span<const int> ghosts(all);
  MPI_Datatype type;
  MPI_Type_create_indexed_block(ghosts.size(), 1, ghosts.data(), MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(nodes, 1, type, 0, comm); // warn: overlap
  MPI_Type_free(&type);
}

void unique_array_one_short(MPI_Datatype *out) {
  auto starts = std::make_unique<int[]>(3);
  for (int i = 0; i < 3; i++)
    starts[i] = 5 * i;
  MPI_Type_create_indexed_block(4, 1, starts.get(), MPI_INT, out); // warn: invalid-argument
}

// Every entry that is read was set.
void shared_array(MPI_Datatype *out) {
  std::shared_ptr<int[]> starts(new int[4]);
  for (int i = 0; i < 4; i++)
    starts[i] = 5 * i;
  MPI_Type_create_indexed_block(4, 1, starts.get(), MPI_INT, out);
}

void subarray_outside_the_array(MPI_Datatype *out) {
  std::array<int, 2> sizes{10, 10}, inner{8, 8}, starts;
  starts.fill(3);
  MPI_Type_create_subarray(2, sizes.data(), inner.data(), starts.data(), MPI_ORDER_C, MPI_INT, out); // warn: invalid-argument
}

// The vector keeps each handle until the second loop frees it.
void handles_in_a_vector(const std::vector<int> &widths) {
  std::vector<MPI_Datatype> rows;
  for (int width : widths) {
    MPI_Datatype row;
    MPI_Type_contiguous(width, MPI_DOUBLE, &row);
    rows.push_back(row);
  }
  for (MPI_Datatype &row : rows)
    MPI_Type_free(&row);
}
