// RUN: %check %s -std=c++17
// Standard algorithms that fill a constructor's arrays, each faulty and right.
#include <algorithm>
#include <array>
#include <cstddef>
#include <mpi.h>
#include <numeric>
#include <vector>

struct Probe {
  int id;
  double at[3];
};

template <bool Faulty> void transformed(Probe &probe, MPI_Datatype &out) {
  std::array<MPI_Aint, 2> at;
  MPI_Aint base;
  MPI_Get_address(&probe, &base);
  MPI_Get_address(&probe.id, &at[0]);
  MPI_Get_address(probe.at, &at[1]);
  std::transform(at.begin(), at.end(), at.begin(), [&](auto address) { return address - base; });
  const int lengths[2] = {1, 3};
  if constexpr (Faulty) {
    const MPI_Datatype types[2] = {MPI_INT, MPI_FLOAT};
    MPI_Type_create_struct(2, lengths, at.data(), types, &out); // warn: layout-mismatch
  } else {
    const MPI_Datatype types[2] = {MPI_INT, MPI_DOUBLE};
    MPI_Type_create_struct(2, lengths, at.data(), types, &out);
    MPI_Type_commit(&out);
    MPI_Bcast(&probe, 1, out, 0, MPI_COMM_WORLD);
  }
}
template void transformed<true>(Probe &, MPI_Datatype &);
template void transformed<false>(Probe &, MPI_Datatype &);

// The lambda changes its copy, so the addresses stay absolute.
void for_each_by_value(Probe &probe, MPI_Datatype &out) {
  std::vector<MPI_Aint> at(1);
  MPI_Aint base;
  MPI_Get_address(&probe, &base);
  MPI_Get_address(probe.at, at.data());
  std::for_each(at.begin(), at.end(), [base](MPI_Aint address) { address -= base; });
  MPI_Type_create_hindexed_block(1, 3, at.data(), MPI_DOUBLE, &out);
  MPI_Type_commit(&out);
  MPI_Bcast(&probe, 1, out, 0, MPI_COMM_WORLD); // warn: absolute-address
}

void for_each_by_reference(Probe &probe, MPI_Datatype &out) {
  std::vector<MPI_Aint> at(1);
  MPI_Aint base;
  MPI_Get_address(&probe, &base);
  MPI_Get_address(probe.at, at.data());
  std::for_each(at.begin(), at.end(), [base](MPI_Aint &address) { address -= base; });
  MPI_Type_create_hindexed_block(1, 3, at.data(), MPI_DOUBLE, &out);
  MPI_Type_commit(&out);
  MPI_Bcast(&probe, 1, out, 0, MPI_COMM_WORLD);
}

void filled(MPI_Datatype &right, MPI_Datatype &faulty) {
  int lengths[2];
  MPI_Datatype types[2];
  const MPI_Aint at[2] = {offsetof(Probe, at), offsetof(Probe, at[1])};
  std::fill_n(lengths, 2, 1);
  std::fill(types, types + 2, MPI_DOUBLE);
  MPI_Type_create_struct(2, lengths, at, types, &right);
  *std::fill_n(types, 1, MPI_DOUBLE) = MPI_FLOAT;
  MPI_Type_create_struct(2, lengths, at, types, &faulty); // warn: layout-mismatch "block 1"
}

void copied(MPI_Datatype &right, MPI_Datatype &faulty) {
  const std::size_t offsets[2] = {offsetof(Probe, id), offsetof(Probe, at)};
  const int fitting[2] = {1, 3}, too_long[2] = {1, 4};
  const MPI_Datatype types[2] = {MPI_INT, MPI_DOUBLE};
  int lengths[2];
  MPI_Aint at[2];
  std::copy(offsets, offsets + 2, at);
  std::copy_n(fitting, 2, lengths);
  MPI_Type_create_struct(2, lengths, at, types, &right);
  std::copy(std::begin(too_long), std::end(too_long), lengths);
  MPI_Type_create_struct(2, lengths, at, types, &faulty); // warn: layout-mismatch
}

void counted_up(MPI_Datatype &out) {
  double five[5], four[4];
  std::vector<int> at(4);
  std::iota(at.begin(), at.end(), 1);
  MPI_Type_create_indexed_block(4, 1, at.data(), MPI_DOUBLE, &out);
  MPI_Type_commit(&out);
  MPI_Bcast(five, 1, out, 0, MPI_COMM_WORLD);
  MPI_Bcast(four, 1, out, 0, MPI_COMM_WORLD); // warn: buffer-overrun
}
