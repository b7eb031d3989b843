// RUN: %fix %s
// The lower bound is asked for, as another configuration may put another member
// first.
#include <mpi.h>
#include <stddef.h>

struct sample {
  double scratch, value;
};

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int lengths[2] = {1, 1};
  MPI_Aint offsets[2] = {offsetof(struct sample, value), 3 * sizeof(double)};
  MPI_Datatype types[2] = {MPI_DOUBLE, MPI_UB}, type;
  MPI_Type_create_struct(2, lengths, offsets, types, &type);
  // FIXED: MPI_Type_get_extent(unresized, &[[LOWER:[a-z_0-9]+]],
  // FIXED-NEXT: MPI_Type_create_resized(unresized, [[LOWER]], offsets[1] - [[LOWER]], &type);
  MPI_Aint lower, extent;
  MPI_Type_get_extent(type, &lower, &extent);
  MPI_Type_free(&type);
  MPI_Finalize();
  return lower == 8 && extent == 16 ? 0 : 1;
}
