// RUN: %check %s
#include <mpi.h>

struct slot {
  int owner;
  double load;
};

void other_element(int target, MPI_Comm comm) {
  static long counters[4];
  const int one = 1;
  const long many = 1;
  MPI_Win window;
  // note+1: "the window is created here"
  MPI_Win_create(counters, sizeof counters, sizeof(long), MPI_INFO_NULL, comm, &window);
  MPI_Win_fence(0, window);
  MPI_Accumulate(&one, 1, MPI_INT, target, 2, 1, MPI_INT, MPI_SUM, window); // warn: window-type
  MPI_Accumulate(&many, 1, MPI_LONG, target, 3, 1, MPI_LONG, MPI_SUM, window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
}

void allocated(int n, int target, MPI_Comm comm) {
  float *cells;
  double got;
  MPI_Win window;
  MPI_Win_allocate(n * sizeof *cells, sizeof *cells, MPI_INFO_NULL, comm, &cells, &window);
  MPI_Win_fence(0, window);
  MPI_Get(&got, 1, MPI_DOUBLE, target, 0, 1, MPI_DOUBLE, window); // warn: window-type
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
}

void members(int target, MPI_Comm comm) {
  static struct slot slot;
  const double load = 1;
  MPI_Win window;
  MPI_Win_create(&slot, sizeof slot, 1, MPI_INFO_NULL, comm, &window);
  MPI_Win_fence(0, window);
  MPI_Put(&load, 1, MPI_DOUBLE, target, 0, 1, MPI_DOUBLE, window); // warn: window-type "'owner'"
  MPI_Put(&load, 1, MPI_DOUBLE, target, 8, 1, MPI_DOUBLE, window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
}

void other_memory_at_the_target(MPI_Comm comm) {
  static double table[8];
  static int unused;
  const double value = 1;
  int rank;
  MPI_Win window;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0)
    MPI_Win_create(table, sizeof table, sizeof(double), MPI_INFO_NULL, comm, &window);
  else
    MPI_Win_create(&unused, sizeof unused, sizeof(int), MPI_INFO_NULL, comm, &window);
  MPI_Win_fence(0, window);
  MPI_Put(&value, 1, MPI_DOUBLE, 0, 1, 1, MPI_DOUBLE, window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
}

void empty_on_all_ranks_but_one(MPI_Comm comm) {
  static long counter;
  const int one = 1;
  const long many = 1;
  int rank;
  MPI_Win window;
  MPI_Comm_rank(comm, &rank);
  MPI_Win_create(&counter, rank == 0 ? sizeof counter : 0, sizeof counter, MPI_INFO_NULL, comm, &window);
  MPI_Win_fence(0, window);
  MPI_Accumulate(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, window); // warn: window-type
  MPI_Accumulate(&many, 1, MPI_LONG, 0, 0, 1, MPI_LONG, MPI_SUM, window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
}
