// RUN: %fix --unsafe %s
// The record has three doubles, not four.
#include <mpi.h>

struct point {
  double x, y, z;
};

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  struct point path[2] = {{0, 0, 0}, {0, 0, 0}};
  if (rank == 0)
    path[1] = (struct point){1.5, 2.5, 3.5};

  MPI_Datatype type;
  MPI_Type_contiguous(4, MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(path, 2, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
  MPI_Finalize();
  return path[1].x == 1.5 && path[1].z == 3.5 ? 0 : 1;
}
