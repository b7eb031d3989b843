// Iterators and views keep their tie to the container.
// RUN: %check %s -std=c++20

#include <iterator>
#include <mpi.h>
#include <span>
#include <vector>

void grown_through_an_inserter(MPI_Comm comm) {
  std::vector<int> keys;
  auto append = std::back_inserter(keys);
  keys.assign(2, 0);
  *append = 7;
  MPI_Bcast(keys.data(), 3, MPI_INT, 0, comm);
}

void inserter_of_another_vector(MPI_Comm comm) {
  std::vector<int> keys, others;
  auto append = std::back_inserter(others);
  keys.assign(2, 0);
  *append = 7;
  MPI_Bcast(keys.data(), 3, MPI_INT, 0, comm); // warn: buffer-overrun
}

void lowered_through_a_reverse_iterator(MPI_Comm comm) {
  int keys[4] = {};
  std::vector<int> counts(2);
  auto back = counts.rbegin();
  counts[1] = 9;
  *back = 4;
  MPI_Bcast(keys, counts[1], MPI_INT, 0, comm);
}

void reverse_iterator_of_another_vector(MPI_Comm comm) {
  int keys[4] = {};
  std::vector<int> counts(2), others(2);
  auto back = others.rbegin();
  counts[1] = 9;
  *back = 4;
  MPI_Bcast(keys, counts[1], MPI_INT, 0, comm); // warn: buffer-overrun
}

static std::span<int> tail(std::span<int> whole, std::size_t length) {
  return whole.subspan(3, length);
}

void dynamic_extent_is_the_rest(MPI_Comm comm) {
  int keys[8] = {};
  const std::span<int> rest = tail(keys, std::dynamic_extent);
  MPI_Bcast(rest.data(), rest.size(), MPI_INT, 0, comm);
}

void one_more_than_the_rest(MPI_Comm comm) {
  int keys[8] = {};
  const std::span<int> rest = tail(keys, std::dynamic_extent);
  // warn+1: buffer-overrun
  MPI_Bcast(rest.data(), rest.size() + 1, MPI_INT, 0, comm);
}
