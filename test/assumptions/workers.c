// Only the root uses the receive buffer of a gather or a reduction.
// RUN: %check %s

#include <mpi.h>

void root_tallies(const int *votes, int *totals) {
  MPI_Reduce(votes, totals, 5, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
}

void worker_passes_a_placeholder(const int *votes) {
  int nothing;
  MPI_Reduce(votes, &nothing, 5, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
}

int result_is_read(const int *votes) {
  int total;
  // warn+1: buffer-overrun
  MPI_Reduce(votes, &total, 5, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  return total;
}

void array_is_no_placeholder(const int *votes) {
  int totals[4];
  // warn+1: buffer-overrun
  MPI_Reduce(votes, totals, 5, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
}

// That the flag is 0 does not make this rank 0.
int flag_equals_the_number_of_the_root(const int *votes, int is_root) {
  int total = 0;
  if (is_root == 0)
    MPI_Reduce(votes, &total, 5, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  return total;
}

int rank_equals_the_number_of_the_root(const int *votes) {
  int me, total = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  if (me == 0) // warn+1: buffer-overrun
    MPI_Reduce(votes, &total, 5, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  return total;
}

void flag_may_hold_on_the_root(const int *votes, int wants_totals) {
  int totals[4];
  // note+3: "assuming that the root makes this call too"
  // warn+2: buffer-overrun
  if (wants_totals >= 0)
    MPI_Reduce(votes, totals, 5, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
}

void play(int *hand, int *score, MPI_Comm comm) {
  int unused;
  MPI_Scatter(&unused, 5, MPI_INT, hand, 5, MPI_INT, 0, comm);
  MPI_Gather(score, 2, MPI_INT, &unused, 2, MPI_INT, 0, comm);
}

void deal(int *deck, int *scores, MPI_Comm comm) {
  MPI_Scatter(deck, 5, MPI_INT, MPI_IN_PLACE, 5, MPI_INT, 0, comm);
  MPI_Gather(MPI_IN_PLACE, 2, MPI_INT, scores, 2, MPI_INT, 0, comm);
}

int result_is_read_behind_a_flag(const int *votes, const int *options, int *most, MPI_Comm comm) {
  int total = 0;
  if (options[3] != 0) {
    MPI_Reduce(votes, most, 2, MPI_INT, MPI_MAX, 0, comm);
    MPI_Reduce(votes, &total, 2, MPI_INT, MPI_SUM, 0, comm); // warn: buffer-overrun
  }
  return total;
}

int scratch_variable_of_a_worker(const int *votes, int *totals, int rank, MPI_Comm comm) {
  int scratch = 0;
  if (rank != 0)
    MPI_Reduce(votes, &scratch, 2, MPI_INT, MPI_SUM, 0, comm);
  else
    MPI_Reduce(votes, totals, 2, MPI_INT, MPI_SUM, 0, comm);
  return scratch;
}

extern int processes;

double number_of_ranks_is_no_rank(const double *times) {
  double all[processes];
  if (processes > 1)
    MPI_Gather(times, 2, MPI_DOUBLE, all, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD); // warn: signature-mismatch
  return all[0];
}
