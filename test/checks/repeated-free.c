// RUN: %check --default-only %s
#include <mpi.h>

int is_due(int step);

static MPI_Datatype once, each_time, at_the_end;

static void build(MPI_Datatype *type) {
  MPI_Type_contiguous(2, MPI_INT, type);
  MPI_Type_commit(type);
}

static void start(void) {
  build(&once);
  build(&at_the_end);
}

static void start_step(void) { build(&each_time); }

static void share_once(int *pair) {
  MPI_Bcast(pair, 1, once, 0, MPI_COMM_WORLD); // note: "it is used here"
  MPI_Type_free(&once); // warn: invalid-handle "is built once but freed by each call"
}

static void share_each_time(int *pair) {
  MPI_Bcast(pair, 1, each_time, 0, MPI_COMM_WORLD);
  MPI_Type_free(&each_time);
}

static void share_and_end(int *pair) {
  MPI_Bcast(pair, 1, at_the_end, 0, MPI_COMM_WORLD);
  MPI_Type_free(&at_the_end);
}

void run(int *pair, int steps) {
  start();
  for (int step = 0; step < steps; step++) {
    if (is_due(step))
      share_once(pair); // note: "repeats in a loop"
    start_step();
    share_each_time(pair);
    if (is_due(-step)) {
      share_and_end(pair);
      break;
    }
  }
}
