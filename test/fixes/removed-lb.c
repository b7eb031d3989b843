// RUN: %fix %s
// MPI_Type_lb becomes MPI_Type_get_extent, with an extent to spare.
#include <mpi.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int grid[3][4] = {{0}};
  for (int i = 0; rank == 0 && i < 3; i++)
    for (int j = 0; j < 4; j++)
      grid[i][j] = 10 * i + j + 1;

  MPI_Datatype type;
  int cells[2] = {4, 8};
  MPI_Aint bound = 0;
  MPI_Type_create_indexed_block(2, 1, cells, MPI_INT, &type);
  MPI_Type_lb(type, &bound);
  MPI_Type_commit(&type);
  MPI_Bcast(grid, 1, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
  MPI_Finalize();
  return grid[2][0] == 21 && bound == 4 * (MPI_Aint)sizeof(int) ? 0 : 1;
}
