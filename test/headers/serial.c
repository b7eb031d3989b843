// RUN: %check --default-only %s -I%root/test/idioms/Inputs/serial
// A fault that a serial build hides would show in the parallel one.
#include <mpi.h>

#ifndef SERIAL_MPI_H
#error "another mpi.h was found first"
#endif

// The stub gives these two datatypes one value.
void same_size(float *dt) {
  MPI_Bcast(dt, 1, MPI_FLOAT, 0, MPI_COMM_WORLD);
  MPI_Bcast(dt, 1, MPI_INT, 0, MPI_COMM_WORLD); // warn: buffer-type
}

void too_many(void) {
  double x[3] = {0};
  MPI_Bcast(x, 4, MPI_DOUBLE, 0, MPI_COMM_WORLD); // warn: buffer-overrun
}
