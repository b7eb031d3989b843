// RUN: %fix --unsafe %s
// The type leaves out the last member, so it needs the extent of the class.
#include <mpi.h>
#include <cstddef>
#include <vector>

namespace sim {
struct Cell {
  int id;
  double density, cache;
};
} // namespace sim

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  std::vector<sim::Cell> cells(2);
  if (rank == 0)
    cells[1] = {8, 2.3, 9.0};

  int lengths[2] = {1, 1};
  MPI_Aint offsets[2] = {offsetof(sim::Cell, id), offsetof(sim::Cell, density)};
  MPI_Datatype types[2] = {MPI_INT, MPI_DOUBLE}, type;
  MPI_Type_create_struct(2, lengths, offsets, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(cells.data(), 2, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
  MPI_Finalize();
  return cells[1].id == 8 && cells[1].density == 2.3 ? 0 : 1;
}
