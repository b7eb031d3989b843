// RUN: %check %s
// Of several calls on the way to MPI, the innermost that decides gets the
// warning.
#include <mpi.h>

static void transmit(const void *data, int count, MPI_Datatype type) {
  // note+1: "'transmit' calls MPI_Send here"
  MPI_Send(data, count, type, 1, 0, MPI_COMM_WORLD);
}

static void post(const void *data, MPI_Datatype type) {
  transmit(data, 1, type); // note: "'post' calls 'transmit' here"
}

static void report(const void *data, MPI_Datatype type) {
  post(data, type); // note: "'report' calls 'post' here"
}

void outermost_gives_both(long steps, int rank) {
  report(&steps, MPI_INT); // warn: buffer-type "'&steps' holds 'long'"
  report(&rank, MPI_INT);
}

static void spread(void *data, int count, MPI_Datatype type) {
  MPI_Bcast(data, count, type, 0, MPI_COMM_WORLD);
}

static void spread_floats(void *data, int count) {
  // note+1: "'spread_floats' calls 'spread' here"
  spread(data, count, MPI_FLOAT);
}

void middle_gives_the_datatype(double *fine, float *coarse) {
  spread_floats(fine, 8); // warn: buffer-type "'fine' holds 'double'"
  spread_floats(coarse, 8);
}

static void spread_seed(MPI_Datatype type) {
  long seed = 0;
  spread(&seed, 1, type);
}

void middle_gives_the_buffer(void) {
  spread_seed(MPI_INT); // warn: buffer-type "holds 'long'"
  spread_seed(MPI_LONG);
}

static void spread_limits(int count) {
  double limits[8] = {0};
  spread(limits, count, MPI_INT); // warn: buffer-type "'limits' holds"
}

void middle_gives_both(void) {
  spread_limits(1);
  spread_limits(2);
}

void middle_gives_both_again(void) { spread_limits(3); }
