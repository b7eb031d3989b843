// RUN: %fix %s
// MPI_LB and MPI_UB become one resize.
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

  int lengths[3] = {1, 1, 1};
  MPI_Aint offsets[3] = {0, offsetof(struct sample, value), sizeof(struct sample)};
  MPI_Datatype types[3] = {MPI_LB, MPI_DOUBLE, MPI_UB}, type;
  MPI_Type_create_struct(3, lengths, offsets, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(samples, 2, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
  MPI_Finalize();
  return samples[0].value == 1.1 && samples[1].value == 2.3 &&
         (rank == 0 || samples[1].id == 0) ? 0 : 1;
}
