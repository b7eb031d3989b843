// RUN: %check --default-only %s
// Legal orders of building, committing and freeing.
#include <mpi.h>

// Only the outer type needs a commit, and it outlives its part.
void building_block(double *u, MPI_Comm comm) {
  MPI_Datatype row, plane;
  MPI_Type_contiguous(8, MPI_DOUBLE, &row);
  MPI_Type_vector(4, 1, 2, row, &plane);
  MPI_Type_free(&row);
  MPI_Type_commit(&plane);
  MPI_Bcast(u, 1, plane, 0, comm);
  MPI_Type_free(&plane);
}

// One variable holds two types in turn.
void reused(double *u, int *mask, MPI_Comm comm) {
  MPI_Datatype type;
  MPI_Type_vector(8, 1, 8, MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(u, 1, type, 0, comm);
  MPI_Type_free(&type);
  MPI_Type_vector(8, 1, 8, MPI_INT, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(mask, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// A second commit does nothing.
void committed_twice(float *x, MPI_Comm comm) {
  MPI_Datatype triple;
  MPI_Type_contiguous(3, MPI_FLOAT, &triple);
  MPI_Type_commit(&triple);
  MPI_Type_commit(&triple);
  MPI_Bcast(x, 1, triple, 0, comm);
  MPI_Type_free(&triple);
}

static MPI_Datatype range_type;

// The global type, and main's own, last until the program ends.
int main(int argc, char **argv) {
  long range[2] = {0, 0};
  MPI_Datatype copy;
  MPI_Init(&argc, &argv);
  MPI_Type_contiguous(2, MPI_LONG, &range_type);
  MPI_Type_commit(&range_type);
  MPI_Type_dup(range_type, &copy);
  MPI_Bcast(range, 1, range_type, 0, MPI_COMM_WORLD);
  MPI_Bcast(range, 1, copy, 0, MPI_COMM_WORLD);
  return MPI_Finalize();
}
