// RUN: %check --default-only %s
// The address of an array or record stands for that of its first element.
#include <mpi.h>
#include <stdlib.h>

struct header {
  int dims[3];
  double time;
};

// &array is not the address of a pointer.
void address_of_array(MPI_Comm comm) {
  double box[6] = {0};
  MPI_Bcast(&box, 6, MPI_DOUBLE, 0, comm);
}

// The rows of a true array are adjacent.
void several_dimensions(MPI_Comm comm) {
  float u[4][5][6] = {{{0}}};
  MPI_Bcast(u, 120, MPI_FLOAT, 0, comm);
  MPI_Bcast(u[1], 90, MPI_FLOAT, 0, comm);
  MPI_Bcast(&u[0][0][0], 120, MPI_FLOAT, 0, comm);
}

// So are those behind a pointer to rows.
void pointer_to_rows(int rows, int cols, MPI_Comm comm) {
  double(*a)[cols] = malloc(rows * sizeof *a);
  MPI_Bcast(a, rows * cols, MPI_DOUBLE, 0, comm);
  free(a);
}

// Only the first member travels.
void first_member(struct header *h, MPI_Comm comm) { MPI_Bcast(h, 3, MPI_INT, 0, comm); }
