#include <mpi.h>

typedef struct {
  double position[3];
  double mass;
} Particle;

void share(Particle *all, int count) {
  MPI_Datatype particle;
  MPI_Type_contiguous(3, MPI_DOUBLE, &particle);
  MPI_Type_commit(&particle);
  /* größer 𝛼 */ MPI_Bcast(all, count, particle, 0, MPI_COMM_WORLD);
  MPI_Type_free(&particle);
}
