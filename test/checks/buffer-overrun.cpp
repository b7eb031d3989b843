// RUN: %check %s -std=c++17
// The lengths of containers and of blocks from new.
#include <array>
#include <mpi.h>
#include <vector>

void fill(std::vector<double> &u);

void vector_too_short(MPI_Comm comm) {
  std::vector<double> moments(4);
  MPI_Bcast(moments.data(), 5, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

void braces_make_one_element(MPI_Comm comm) {
  std::vector<int> bins{64};
  MPI_Bcast(bins.data(), 64, MPI_INT, 0, comm); // warn: buffer-overrun
}

void parentheses_make_one_element(MPI_Comm comm) {
  int *bins = new int(64);
  MPI_Bcast(bins, 64, MPI_INT, 0, comm); // warn: buffer-overrun
  delete bins;
}

void three_components_forgotten(int atoms, MPI_Comm comm) {
  double *force = new double[atoms];
  MPI_Bcast(force, 3 * atoms, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
  delete[] force;
}

void array_counted_in_bytes(MPI_Comm comm) {
  std::array<float, 6> bounds{};
  MPI_Bcast(bounds.data(), sizeof bounds, MPI_FLOAT, 0, comm); // warn: buffer-overrun
}

void whole_size_from_the_second_element(int n, MPI_Comm comm) {
  std::vector<int> offsets(n);
  MPI_Bcast(&offsets[1], offsets.size(), MPI_INT, 0, comm); // warn: buffer-overrun
}

void two_for_each_rank(const int *range, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  std::vector<int> ranges(size);
  MPI_Allgather(range, 2, MPI_INT, ranges.data(), 2, MPI_INT, comm); // warn: buffer-overrun
}

// The vector has grown since it was made.
void resized(int n, MPI_Comm comm) {
  std::vector<double> u(1);
  u.resize(n + 8);
  MPI_Bcast(u.data(), n + 8, MPI_DOUBLE, 0, comm);
}

// Each push_back adds an element.
void pushed(double x, double y, MPI_Comm comm) {
  std::vector<double> point;
  point.push_back(x);
  point.emplace_back(y);
  MPI_Bcast(point.data(), 2, MPI_DOUBLE, 0, comm);
}

// The callee may resize it.
void filled_elsewhere(MPI_Comm comm) {
  std::vector<double> u(1);
  fill(u);
  MPI_Bcast(u.data(), 100, MPI_DOUBLE, 0, comm);
}

// Assignment, swap and insert all change the length.
void replaced(const std::vector<int> &source, MPI_Comm comm) {
  std::vector<int> a(1), b(1), c(1), longer(10);
  a = source;
  b.swap(longer);
  c.insert(c.end(), 9, 0);
  MPI_Bcast(a.data(), 10, MPI_INT, 0, comm);
  MPI_Bcast(b.data(), 10, MPI_INT, 0, comm);
  MPI_Bcast(c.data(), 10, MPI_INT, 0, comm);
}

// The vector is empty only where it is ignored.
void sized_at_the_root(double mine, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  std::vector<double> all;
  if (rank == 0)
    all.resize(size);
  MPI_Gather(&mine, 1, MPI_DOUBLE, all.data(), 1, MPI_DOUBLE, 0, comm);
}

// The counts go after a leading zero, ready for a prefix sum.
void shifted_by_one(int mine, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  std::vector<int> offsets(size + 1, 0);
  MPI_Allgather(&mine, 1, MPI_INT, offsets.data() + 1, 1, MPI_INT, comm);
}

void whole_grid_for_each_cell(int nx, int ny, MPI_Comm comm) {
  std::vector<double> u(nx * ny);
  MPI_Datatype grid;
  MPI_Type_vector(nx, ny, ny, MPI_DOUBLE, &grid);
  MPI_Type_commit(&grid);
  MPI_Bcast(u.data(), 1, grid, 0, comm);
  MPI_Bcast(u.data(), u.size(), grid, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&grid);
}
