// RUN: %fix --unsafe %s
// The array member has two doubles, not three.
#include <mpi.h>
#include <stddef.h>

struct body {
  double position[2];
  int id;
};

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  struct body body = {{0.0, 0.0}, 0};
  if (rank == 0)
    body = (struct body){{1.5, 2.5}, 7};

  int lengths[2] = {3, 1};
  MPI_Aint offsets[2] = {offsetof(struct body, position), offsetof(struct body, id)};
  MPI_Datatype types[2] = {MPI_DOUBLE, MPI_INT}, type;
  MPI_Type_create_struct(2, lengths, offsets, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(&body, 1, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
  MPI_Finalize();
  return body.position[1] == 2.5 && body.id == 7 ? 0 : 1;
}
