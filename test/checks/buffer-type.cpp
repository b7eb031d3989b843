// RUN: %check %s -std=c++20
// Containers, references and templates as buffers.
#include <array>
#include <complex>
#include <cstdio>
#include <memory>
#include <mpi.h>
#include <span>
#include <string>
#include <vector>

void address_of_vector(std::vector<double> &u, MPI_Comm comm) {
  MPI_Bcast(&u, static_cast<int>(u.size()), MPI_DOUBLE, 0, comm); // warn: buffer-type
}

void vector_of_vectors(std::vector<std::vector<int>> &rows, int n, MPI_Comm comm) {
  MPI_Bcast(rows.data(), n, MPI_INT, 0, comm); // warn: buffer-type
}

void vector_of_other_elements(const std::vector<std::size_t> &ids, MPI_Comm comm) {
  MPI_Send(ids.data(), static_cast<int>(ids.size()), MPI_INT, 1, 0, comm); // warn: buffer-type
}

void first_element(std::vector<float> &u, int n, MPI_Comm comm) {
  MPI_Recv(&u[0], n, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE); // warn: buffer-type
}

void fixed_array(MPI_Comm comm) {
  std::array<long, 3> cells{};
  MPI_Bcast(cells.data(), 3, MPI_INT, 0, comm); // warn: buffer-type
}

void view(std::span<const double> u, MPI_Comm comm) {
  MPI_Send(u.data(), static_cast<int>(u.size()), MPI_FLOAT, 1, 0, comm); // warn: buffer-type
}

void owned_array(int n, MPI_Comm comm) {
  auto flags = std::make_unique<short[]>(n);
  MPI_Bcast(flags.get(), n, MPI_INT, 0, comm); // warn: buffer-type
}

void reference(bool &restart, MPI_Comm comm) {
  MPI_Bcast(&restart, 1, MPI_INT, 0, comm); // warn: buffer-type
}

template <typename Index> void sum_counts(Index &count, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, &count, 1, MPI_INT, MPI_SUM, comm); // warn: buffer-type
}

void instantiated_with_a_wide_index(int &rows, long &entries, MPI_Comm comm) {
  sum_counts(rows, comm);
  sum_counts(entries, comm);
}

struct Thermostat {
  float target;
  void share(MPI_Comm comm);
};

void Thermostat::share(MPI_Comm comm) {
  MPI_Bcast(&target, 1, MPI_DOUBLE, 0, comm); // warn: buffer-type
}

// All of these name the vector's storage.
void storage_of_vector(std::vector<double> &u, MPI_Comm comm) {
  const int n = static_cast<int>(u.size());
  MPI_Bcast(u.data(), n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&u[0], n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&u.front(), n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&*u.begin(), n, MPI_DOUBLE, 0, comm);
}

// A std::array holds its elements inline.
void address_of_array(std::array<double, 3> &box, MPI_Comm comm) {
  MPI_Bcast(&box, 3, MPI_DOUBLE, 0, comm);
}

// So a vector of them is one run of doubles.
void vector_of_arrays(std::vector<std::array<double, 3>> &x, MPI_Comm comm) {
  MPI_Bcast(x.data(), 3 * static_cast<int>(x.size()), MPI_DOUBLE, 0, comm);
}

// One row is an ordinary vector.
void one_row(std::vector<std::vector<int>> &rows, int i, MPI_Comm comm) {
  MPI_Bcast(rows[i].data(), static_cast<int>(rows[i].size()), MPI_INT, 0, comm);
}

// The characters of a string, after its length.
void text(std::string &name, MPI_Comm comm) {
  int length = static_cast<int>(name.size());
  MPI_Bcast(&length, 1, MPI_INT, 0, comm);
  name.resize(length);
  MPI_Bcast(name.data(), length, MPI_CHAR, 0, comm);
}

// The C++ types have datatypes of their own.
void cxx_types(bool &done, std::complex<double> &phase, MPI_Comm comm) {
  MPI_Bcast(&done, 1, MPI_CXX_BOOL, 0, comm);
  MPI_Bcast(&phase, 1, MPI_CXX_DOUBLE_COMPLEX, 0, comm);
}

template <typename T> void share_real(T &value, MPI_Comm comm) {
  if constexpr (sizeof(T) == sizeof(double))
    MPI_Bcast(&value, 1, MPI_DOUBLE, 0, comm);
  else
    MPI_Bcast(&value, 1, MPI_FLOAT, 0, comm);
}

// Each instantiation keeps only its own branch.
void both_precisions(float &low, double &high, MPI_Comm comm) {
  share_real(low, comm);
  share_real(high, comm);
}

struct Job {
  char *name, *scratch;
};

void string_in_a_member(Job &job, MPI_Comm comm) {
  std::puts(job.name);
  MPI_Bcast(job.name, 8, MPI_INT, 0, comm); // warn: buffer-type
  MPI_Bcast(job.scratch, 8, MPI_INT, 0, comm);
}
