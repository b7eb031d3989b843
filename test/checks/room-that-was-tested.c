// A test that makes room for a length, and a count that is above that length.
// RUN: %check %s

#include <mpi.h>
#include <stdlib.h>

void one_more_than_tested(int capacity, int used, MPI_Comm comm) {
  double *masses = malloc(capacity * sizeof *masses);
  if (used > capacity)
    exit(1);
  MPI_Bcast(masses, used, MPI_DOUBLE, 0, comm);
  MPI_Bcast(masses, used + 1, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

void room_for_one_more(int capacity, int used, MPI_Comm comm) {
  double *masses = malloc(capacity * sizeof *masses);
  if (used >= capacity)
    exit(1);
  MPI_Bcast(masses, used + 1, MPI_DOUBLE, 0, comm);
}

void spare_element(int capacity, int used, MPI_Comm comm) {
  double *masses = malloc((capacity + 1) * sizeof *masses);
  if (used > capacity)
    exit(1);
  MPI_Bcast(masses, used + 1, MPI_DOUBLE, 0, comm);
}

void full_is_handled_apart(int capacity, int used, MPI_Comm comm) {
  double *masses = malloc(capacity * sizeof *masses);
  if (used > capacity)
    exit(1);
  if (used != capacity)
    MPI_Bcast(masses, used + 1, MPI_DOUBLE, 0, comm);
}

void chunks_of_a_chosen_length(int n, int chunk, MPI_Comm comm) {
  double *values = malloc(n * sizeof *values);
  int whole = n / chunk;
  for (int i = 0; i < whole; ++i)
    MPI_Bcast(values + i * chunk, chunk + 1, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
  MPI_Bcast(values + whole * chunk, n - whole * chunk, MPI_DOUBLE, 0, comm);
}

void chunks_that_fit(int n, int chunk, MPI_Comm comm) {
  double *values = malloc(n * sizeof *values);
  int whole = n / chunk;
  for (int i = 0; i < whole; ++i)
    MPI_Bcast(values + i * chunk, chunk, MPI_DOUBLE, 0, comm);
  MPI_Bcast(values + whole * chunk, n - whole * chunk, MPI_DOUBLE, 0, comm);
}
