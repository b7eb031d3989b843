// RUN: %fix %s
// The helper builds the type through a pointer and never commits it.
#include <mpi.h>
#include <array>

static void make_point(MPI_Datatype *point) {
  MPI_Type_contiguous(3, MPI_DOUBLE, point);
}

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  std::array<double, 3> centre{0.0, 0.0, rank == 0 ? 2.3 : 0.0};
  MPI_Datatype type;
  make_point(&type);
  MPI_Bcast(centre.data(), 1, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
  MPI_Finalize();
  return centre[2] == 2.3 ? 0 : 1;
}
