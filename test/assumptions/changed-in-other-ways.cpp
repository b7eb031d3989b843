// A presumed size or a last iteration is given up where the program changes
// what it rests on by a way round.
// RUN: %check --default-only %s

#include <cstdint>
#include <mpi.h>

struct Grid {
  int cells;
  double *grown, *kept;

  void allocate(int count) {
    cells = count;
    grown = new double[cells];
    kept = new double[cells];
  }
  void addHalo(double *Grid::*field) {
    delete[] (this->*field);
    this->*field = new double[cells + 2];
  }
};

void grow(Grid &grid) { grid.addHalo(&Grid::grown); }

void share(Grid &grid, MPI_Comm comm) {
  MPI_Bcast(grid.grown, grid.cells + 2, MPI_DOUBLE, 0, comm);
  // warn+1: buffer-overrun
  MPI_Bcast(grid.kept, grid.cells + 2, MPI_DOUBLE, 0, comm);
}

void flagSparesTheLastPair(int count, MPI_Comm comm) {
  double values[count];
  bool hasNext = count > 1;
  for (int at = 0; at < count; ++at) {
    if (hasNext)
      MPI_Send(values + at, 2, MPI_DOUBLE, 1, 0, comm);
    if (at + 2 >= count)
      hasNext = false;
  }
}

void flagStays(int count, bool isWanted, MPI_Comm comm) {
  double values[count];
  for (int at = 0; at < count; ++at)
    if (isWanted) // warn+1: buffer-overrun
      MPI_Send(values + at, 2, MPI_DOUBLE, 1, 0, comm);
}

struct Pixel {
  std::uint8_t red, green, blue, alpha;
};

void pixelsAsWords(Pixel *pixels, int count, MPI_Comm comm) {
  MPI_Bcast(pixels, count, MPI_UINT32_T, 0, comm);
  MPI_Bcast(pixels, count, MPI_UINT64_T, 0, comm); // warn: buffer-type
}
