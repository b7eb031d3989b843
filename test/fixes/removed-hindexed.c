// RUN: %fix %s
// MPI_Type_hindexed becomes MPI_Type_create_hindexed.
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
  int lengths[2] = {1, 3};
  MPI_Aint offsets[2] = {0, 2 * sizeof grid[0]};
  MPI_Type_hindexed(2, lengths, offsets, MPI_INT, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(grid, 1, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
  MPI_Finalize();
  return grid[0][0] == 1 && grid[2][0] == 21 && (rank == 0 || grid[0][1] == 0) && grid[2][2] == 23 ? 0 : 1;
}
