// RUN: %check %s -std=c++20
#include <array>
#include <complex>
#include <memory>
#include <mpi.h>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

void vector_of_other_type(std::vector<float> &v, MPI_Comm comm) {
  MPI_Bcast(v.data(), v.size(), MPI_INT, 0, comm); // warn: buffer-type
}

void vector_object(std::vector<double> &v, MPI_Comm comm) {
  MPI_Bcast(&v, v.size(), MPI_DOUBLE, 0, comm); // warn: buffer-type
}

void vector_too_short(MPI_Comm comm) {
  std::vector<int> v(8);
  MPI_Bcast(&v[1], 8, MPI_INT, 0, comm); // warn: buffer-overrun
}

// The resize makes room.
void vector_resized(MPI_Comm comm) {
  std::vector<int> v(2);
  v.resize(8);
  MPI_Bcast(&v.front(), 8, MPI_INT, 0, comm);
}

void grow(std::vector<int> &v);

// A function that is not in sight may have made room.
void vector_grown_elsewhere(MPI_Comm comm) {
  std::vector<int> v(2);
  grow(v);
  MPI_Bcast(v.data(), 8, MPI_INT, 0, comm);
}

void array_counted_in_bytes(MPI_Comm comm) {
  std::array<double, 3> box{};
  MPI_Bcast(box.data(), sizeof box, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

// A std::array holds its elements in place.
void arrays(std::array<double, 3> &box, std::vector<std::array<int, 2>> &edges, MPI_Comm comm) {
  MPI_Bcast(&box, box.size(), MPI_DOUBLE, 0, comm);
  MPI_Bcast(edges.data(), 2 * edges.size(), MPI_INT, 0, comm);
}

void string_too_short(MPI_Comm comm) {
  std::string name(16, ' ');
  MPI_Bcast(name.data(), 64, MPI_CHAR, 0, comm); // warn: buffer-overrun
}

void strings_as_bytes(std::vector<std::string> &names, MPI_Comm comm) {
  MPI_Bcast(names.data(), names.size() * sizeof(std::string), MPI_BYTE, 0, comm); // warn: pointer-member
}

// The terminator is part of a string's storage.
void string_with_terminator(int peer, int tag, MPI_Comm comm) {
  std::string word = "stop";
  MPI_Send(word.c_str(), word.size() + 1, MPI_CHAR, peer, tag, comm);
}

void span_of_other_type(std::span<long> ids, MPI_Comm comm) {
  MPI_Bcast(ids.data(), ids.size(), MPI_INT, 0, comm); // warn: buffer-type
}

// The count is the span's own size, in elements or in bytes.
void spans(MPI_Comm comm) {
  double storage[10] = {};
  std::span<double> inner = std::span(storage).subspan(1, 8);
  MPI_Bcast(inner.data(), inner.size(), MPI_DOUBLE, 0, comm);
  MPI_Bcast(inner.data(), inner.size_bytes(), MPI_BYTE, 0, comm);
  std::span<double> rest = inner.subspan(1, std::dynamic_extent);
  MPI_Bcast(rest.data(), rest.size(), MPI_DOUBLE, 0, comm);
}

void complex_of_other_width(std::vector<std::complex<float>> &modes, MPI_Comm comm) {
  MPI_Bcast(modes.data(), modes.size(), MPI_CXX_DOUBLE_COMPLEX, 0, comm); // warn: buffer-type
}

// A complex number is its own type or two scalars.
void complex_numbers(MPI_Comm comm) {
  std::vector<std::complex<double>> modes(4);
  MPI_Bcast(modes.data(), 4, MPI_CXX_DOUBLE_COMPLEX, 0, comm);
  MPI_Bcast(modes.data(), 8, MPI_DOUBLE, 0, comm);
}

void pair_member_of_other_type(std::pair<int, double> &best, MPI_Comm comm) {
  MPI_Bcast(&best.first, 1, MPI_FLOAT, 0, comm); // warn: buffer-type
}

// The pair has the layout of MPI_DOUBLE_INT.
void pair_for_minloc(std::pair<double, int> &best, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_DOUBLE_INT, MPI_MINLOC, comm);
}

void tuple_that_owns_memory(std::tuple<int, std::vector<int>> &job, MPI_Comm comm) {
  MPI_Bcast(&job, sizeof job, MPI_BYTE, 0, comm); // warn: pointer-member
}

// A tuple of scalars may travel as bytes, or one element at a time.
void tuple_of_scalars(std::tuple<int, int, double> &entry, MPI_Comm comm) {
  MPI_Bcast(&entry, sizeof entry, MPI_BYTE, 0, comm);
  MPI_Bcast(&std::get<2>(entry), 1, MPI_DOUBLE, 0, comm);
}

void unique_array_too_short(MPI_Comm comm) {
  auto cells = std::make_unique<double[]>(10);
  MPI_Bcast(cells.get(), 12, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

void shared_of_other_type(const std::shared_ptr<float[]> &weights, MPI_Comm comm) {
  MPI_Bcast(weights.get(), 4, MPI_DOUBLE, 0, comm); // warn: buffer-type
}

// Both blocks are as long as their counts.
void smart_pointers(MPI_Comm comm) {
  std::unique_ptr<int[]> ids(new int[6]());
  auto energy = std::make_shared<double>(0.0);
  MPI_Bcast(&ids[0], 6, MPI_INT, 0, comm);
  MPI_Bcast(energy.get(), 1, MPI_DOUBLE, 0, comm);
}

// The last argument is computed by unknown code, after the elements were taken.
MPI_Comm chooseCommunicator();
void lateCommunicator(std::vector<char> &bytes, int length) {
  bytes.resize(length);
  MPI_Bcast(bytes.data(), length, MPI_BYTE, 0, chooseCommunicator());
  bytes.resize(length);
  MPI_Bcast(bytes.data(), length + 1, MPI_BYTE, 0, chooseCommunicator()); // warn: buffer-overrun
}
