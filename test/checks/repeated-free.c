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

void built_behind_a_flag(int *pair) {
  static int is_built;
  static MPI_Datatype type;
  if (!is_built) {
    MPI_Type_contiguous(2, MPI_INT, &type);
    MPI_Type_commit(&type);
    is_built = 1;
  }
  MPI_Bcast(pair, 1, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type); // warn: invalid-handle "is built once but freed by each call"
}

void flag_is_reset(int *pair) {
  static int is_built;
  static MPI_Datatype type;
  if (!is_built) {
    MPI_Type_contiguous(2, MPI_INT, &type);
    MPI_Type_commit(&type);
    is_built = 1;
  }
  MPI_Bcast(pair, 1, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
  is_built = 0;
}

void freed_by_the_last_call(int *pair, int is_last) {
  static int is_built;
  static MPI_Datatype type;
  if (!is_built) {
    MPI_Type_contiguous(2, MPI_INT, &type);
    MPI_Type_commit(&type);
    is_built = 1;
  }
  MPI_Bcast(pair, 1, type, 0, MPI_COMM_WORLD);
  if (is_last)
    MPI_Type_free(&type);
}

// The free nulls the handle, so the next call builds it again.
void handle_is_its_own_flag(int *pair) {
  static MPI_Datatype type = MPI_DATATYPE_NULL;
  if (type == MPI_DATATYPE_NULL) {
    MPI_Type_contiguous(2, MPI_INT, &type);
    MPI_Type_commit(&type);
  }
  MPI_Bcast(pair, 1, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
}
