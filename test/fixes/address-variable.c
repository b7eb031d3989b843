// RUN: %fix --unsafe %s
// The int that holds an address becomes an MPI_Aint.
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  double *field = calloc(4, sizeof *field);
  if (rank == 0)
    field[3] = 2.3;

  MPI_Aint address;
  MPI_Datatype type;
  MPI_Get_address(field, &address);
  int length = 4;
  int where = address;
  MPI_Aint offsets[1] = {where};
  MPI_Type_create_hindexed(1, &length, offsets, MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(MPI_BOTTOM, 1, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
  double last = field[3];
  free(field);
  MPI_Finalize();
  return last == 2.3 ? 0 : 1;
}
