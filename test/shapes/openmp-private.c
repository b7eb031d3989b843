// RUN: %check --default-only %s -fopenmp
// A private variable of a parallel region is not the one outside it.
#include <mpi.h>

void grown_in_private(MPI_Comm comm) {
  double row[2] = {0};
  int n = 2;
#pragma omp parallel firstprivate(n)
  n *= 8;
  MPI_Bcast(row, n, MPI_DOUBLE, 0, comm);
}

void shrunk_in_private(MPI_Comm comm) {
  double row[2] = {0};
  int n = 9;
#pragma omp parallel private(n)
  n = 2;
  MPI_Bcast(row, n, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

void copied_in(MPI_Comm comm) {
  double row[2] = {0};
  int n = 9;
#pragma omp task firstprivate(n)
  MPI_Bcast(row, n, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

void shared_by_the_threads(MPI_Comm comm) {
  double row[2] = {0};
  int n = 9;
#pragma omp parallel
#pragma omp single
  n = 2;
  MPI_Bcast(row, n, MPI_DOUBLE, 0, comm);
}
