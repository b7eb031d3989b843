// RUN: %check %s
// The warning is on the call at which buffer and datatype are both known.
#include <mpi.h>

static void spread(void *data, int count, MPI_Datatype type) {
  // note+1: "'spread' calls MPI_Bcast here"
  MPI_Bcast(data, count, type, 0, MPI_COMM_WORLD);
}

void caller_gives_both(long total, double mean, int rank) {
  spread(&total, 1, MPI_INT);  // warn: buffer-type "'&total' holds 'long'"
  spread(&mean, 1, MPI_FLOAT); // warn: buffer-type "'&mean' holds 'double'"
  spread(&rank, 1, MPI_INT);
  spread(&total, 1, MPI_LONG);
}

void same_fault_elsewhere(long total) {
  spread(&total, 1, MPI_INT); // warn: buffer-type "'&total' holds 'long'"
}

void same_call_twice(long *ids) {
  spread(ids, 2, MPI_INT); // warn: buffer-type "'ids' holds 'long'"
  spread(ids, 2, MPI_INT); // warn: buffer-type "'ids' holds 'long'"
}

void other_sign(unsigned *masks) {
  spread(masks, 2, MPI_INT); // strict: buffer-type "'masks' holds"
}

void address_of_a_pointer(int *ranks) {
  spread(&ranks, 1, MPI_INT); // warn: buffer-type "'&ranks'"
  spread(ranks, 1, MPI_INT);
}

void nothing_is_known(void *data, MPI_Datatype type) { spread(data, 1, type); }

static void send_ints(const void *data, int count) {
  // note+1: "'send_ints' calls MPI_Send here"
  MPI_Send(data, count, MPI_INT, 1, 0, MPI_COMM_WORLD);
}

void caller_gives_the_buffer(const float *weights, const int *owners) {
  send_ints(weights, 4); // warn: buffer-type "'weights' holds 'float'"
  send_ints(owners, 4);
}

static void receive_reals(double *data, MPI_Datatype type) {
  // note+1: "'receive_reals' calls MPI_Recv here"
  MPI_Recv(data, 1, type, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void caller_gives_the_datatype(double *heat) {
  receive_reals(heat, MPI_FLOAT); // warn: buffer-type "'heat' holds 'double'"
  receive_reals(heat, MPI_DOUBLE);
}

static long epoch;

static void spread_epoch(MPI_Datatype type) {
  // note+1: "'spread_epoch' calls MPI_Bcast here"
  MPI_Bcast(&epoch, 1, type, 0, MPI_COMM_WORLD);
}

void wrapper_owns_the_buffer(void) {
  spread_epoch(MPI_INT); // warn: buffer-type "holds 'long'"
  spread_epoch(MPI_LONG);
}

void call_on_several_lines(long *offsets_of_the_rows_that_this_rank_owns,
                           int number_of_rows) {
  // warn+1: buffer-type
  spread(offsets_of_the_rows_that_this_rank_owns + number_of_rows,
         number_of_rows + number_of_rows + 1, MPI_INT);
}

#define SPREAD_ONE(value, type) spread(&(value), 1, type)

void call_from_a_macro(long total) {
  SPREAD_ONE(total, MPI_INT); // warn: buffer-type
  SPREAD_ONE(total, MPI_LONG);
}
