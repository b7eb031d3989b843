// RUN: %fix --unsafe %s
// The type leaves out the last member, so it needs the extent of the record.
#include <mpi.h>
#include <stddef.h>

struct sample {
  int id;
  double value;
  double scratch;
};

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  struct sample samples[2] = {{0, 0.0, 0.0}, {0, 0.0, 0.0}};
  if (rank == 0) {
    samples[0] = (struct sample){7, 1.1, 9.0};
    samples[1] = (struct sample){8, 2.3, 9.0};
  }

  int lengths[2] = {1, 1};
  MPI_Aint offsets[2] = {offsetof(struct sample, id), offsetof(struct sample, value)};
  MPI_Datatype types[2] = {MPI_INT, MPI_DOUBLE}, type;
  MPI_Type_create_struct(2, lengths, offsets, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(samples, 2, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
  MPI_Finalize();
  return samples[0].id == 7 && samples[0].value == 1.1 &&
         samples[1].id == 8 && samples[1].value == 2.3 ? 0 : 1;
}
