// RUN: %check --default-only %s
// Neighbouring members, homogeneous records and complex numbers as scalars.
#include <complex.h>
#include <mpi.h>
#include <stdlib.h>

struct thermo {
  int step;
  double kinetic, potential, virial[6];
  int nx, ny, nz;
};

typedef struct {
  float x, y, z;
} Vec3;

// Each count spans members of one type.
void across_members(struct thermo *t, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, &t->kinetic, 8, MPI_DOUBLE, MPI_SUM, comm);
  MPI_Bcast(&t->nx, 3, MPI_INT, 0, comm);
}

// The same in an object whose size is known.
void across_members_of_a_local(MPI_Comm comm) {
  struct thermo t = {0};
  MPI_Bcast(&t.potential, 7, MPI_DOUBLE, 0, comm);
}

// An array of these records is an array of floats.
void homogeneous_records(int n, MPI_Comm comm) {
  Vec3 *force = calloc(n, sizeof *force);
  MPI_Allreduce(MPI_IN_PLACE, force, 3 * n, MPI_FLOAT, MPI_SUM, comm);
  MPI_Bcast(&force[0].x, 3 * n, MPI_FLOAT, 0, comm);
  free(force);
}

// A complex number is two reals, and the reverse.
void complex_numbers(double (*pairs)[2], MPI_Comm comm) {
  double complex psi[16] = {0};
  MPI_Allreduce(MPI_IN_PLACE, psi, 32, MPI_DOUBLE, MPI_SUM, comm);
  MPI_Bcast(pairs, 16, MPI_C_DOUBLE_COMPLEX, 0, comm);
}
