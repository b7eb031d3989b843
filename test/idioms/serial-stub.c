// RUN: %check --default-only %s -I%S/Inputs/serial
// A serial build against the project's own mpi.h.
#include <mpi.h>

#ifndef SERIAL_MPI_H
#error "a real mpi.h was found before the stub"
#endif

// Datatypes with equal values are not confused.
void shared_values(int *steps, float *dt, double *energy, long *cells) {
  double total;
  MPI_Bcast(steps, 1, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Bcast(dt, 1, MPI_FLOAT, 0, MPI_COMM_WORLD);
  MPI_Bcast(cells, 1, MPI_LONG, 0, MPI_COMM_WORLD);
  MPI_Allreduce(energy, &total, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

// The commit and the free expand to no call.
void derived_type(double *x) {
  MPI_Datatype triple;
  MPI_Type_contiguous(3, MPI_DOUBLE, &triple);
  MPI_Type_commit(&triple);
  MPI_Bcast(x, 1, triple, 0, MPI_COMM_WORLD);
  MPI_Type_free(&triple);
}

// The stub declares this MPI-1 name itself.
MPI_Aint old_name(void) {
  MPI_Aint extent;
  MPI_Type_extent(MPI_DOUBLE, &extent);
  return extent;
}
