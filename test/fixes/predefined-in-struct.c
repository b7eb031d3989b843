// RUN: %fix --unsafe %s
// MPI_FLOAT in the array of types becomes MPI_DOUBLE.
#include <mpi.h>
#include <stddef.h>

struct sample {
  int id;
  double value;
};

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  struct sample samples[2] = {{0, 0.0}, {0, 0.0}};
  if (rank == 0) {
    samples[0] = (struct sample){7, 1.1};
    samples[1] = (struct sample){8, 2.3};
  }

  int lengths[2] = {1, 1};
  MPI_Aint offsets[2] = {offsetof(struct sample, id), offsetof(struct sample, value)};
  MPI_Datatype types[2] = {MPI_INT, MPI_FLOAT}, type;
  MPI_Type_create_struct(2, lengths, offsets, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(samples, 1, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
  MPI_Finalize();
  return samples[0].id == 7 && samples[0].value == 1.1 ? 0 : 1;
}
