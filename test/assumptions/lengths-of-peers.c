// Counts in the same unknowns are compared across processes.
// RUN: %check %s

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define WORLD MPI_COMM_WORLD

static int rank_in_world(void) {
  int rank;
  MPI_Comm_rank(WORLD, &rank);
  return rank;
}

void root_sends_one_more(float *v, int n) {
  if (rank_in_world() == 0) {
    MPI_Bcast(v, n + 1, MPI_FLOAT, 0, WORLD);
  } else {
    // note+2: "assuming that the peers make this call with the same counts"
    // warn+1: signature-mismatch
    MPI_Bcast(v, n, MPI_FLOAT, 0, WORLD);
  }
}

void each_branch_gets_the_length(float *table, float *copy) {
  int rows = 40, length;
  if (rank_in_world() == 0) {
    MPI_Bcast(&rows, 1, MPI_INT, 0, WORLD);
    MPI_Bcast(table, rows - 1, MPI_FLOAT, 0, WORLD);
  } else {
    MPI_Bcast(&length, 1, MPI_INT, 0, WORLD);
    MPI_Bcast(copy, length, MPI_FLOAT, 0, WORLD); // warn: signature-mismatch
  }
}

void root_announces_the_last_index(float *table, float *copy) {
  int last = 39, index;
  if (rank_in_world() == 0) {
    MPI_Bcast(&last, 1, MPI_INT, 0, WORLD);
    MPI_Bcast(table, last + 1, MPI_FLOAT, 0, WORLD);
  } else {
    MPI_Bcast(&index, 1, MPI_INT, 0, WORLD);
    MPI_Bcast(copy, index + 1, MPI_FLOAT, 0, WORLD);
  }
}

void root_may_give_up(int *head) {
  if (rank_in_world() == 0) {
    if (!fopen("input", "r"))
      exit(1);
    MPI_Bcast(head, 3, MPI_INT, 0, WORLD);
  } else {
    MPI_Bcast(head, 2, MPI_INT, 0, WORLD); // warn: signature-mismatch
  }
}

void root_wakes_the_workers_first(double *x) {
  int command = 1;
  if (rank_in_world() == 0) {
    MPI_Bcast(&command, 1, MPI_INT, 0, WORLD);
    MPI_Bcast(x, 3, MPI_DOUBLE, 0, WORLD);
  } else {
    MPI_Bcast(x, 3, MPI_DOUBLE, 0, WORLD);
  }
}

int stored_rank, verbose;
MPI_Comm group;

void start(void) { MPI_Comm_rank(WORLD, &stored_rank); }

void branch_on_a_stored_rank(double *v) {
  if (stored_rank == 0)
    MPI_Bcast(v, 5, MPI_DOUBLE, 0, WORLD);
  else
    MPI_Bcast(v, 4, MPI_DOUBLE, 0, WORLD); // warn: signature-mismatch
}

void branch_on_a_flag(double *v) {
  if (verbose == 0)
    MPI_Bcast(v, 4, MPI_DOUBLE, 0, WORLD);
  else
    MPI_Bcast(v, 5, MPI_DOUBLE, 0, WORLD);
}

void first_rank_has_a_group_of_its_own(double *v) {
  if (stored_rank == 0)
    MPI_Allreduce(MPI_IN_PLACE, v, 2, MPI_DOUBLE, MPI_SUM, group);
  else
    MPI_Allreduce(MPI_IN_PLACE, v, 6, MPI_DOUBLE, MPI_SUM, group);
}

void halo(float *in, float *out, int n, int up, int down) {
  MPI_Request r[4];
  MPI_Irecv(in, n, MPI_FLOAT, down, 1, WORLD, r); // warn: signature-mismatch
  MPI_Irecv(in + n, n, MPI_FLOAT, up, 2, WORLD, r + 1);
  MPI_Isend(out, n + 1, MPI_FLOAT, up, 1, WORLD, r + 2);
  MPI_Isend(out, n, MPI_FLOAT, down, 2, WORLD, r + 3);
  MPI_Waitall(4, r, MPI_STATUSES_IGNORE);
}

void staggered_halo(float *in, float *out, int n, int up, int down) {
  MPI_Request r[4];
  MPI_Irecv(in, n + 1, MPI_FLOAT, down, 0, WORLD, r);
  MPI_Irecv(in + n + 1, n, MPI_FLOAT, up, 0, WORLD, r + 1);
  MPI_Isend(out, n + 1, MPI_FLOAT, up, 0, WORLD, r + 2);
  MPI_Isend(out, n, MPI_FLOAT, down, 0, WORLD, r + 3);
  MPI_Waitall(4, r, MPI_STATUSES_IGNORE);
}

void each_rank_appends(int *path, int hops, int previous, int next) {
  MPI_Recv(path, hops, MPI_INT, previous, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Send(path, hops + 1, MPI_INT, next, 0, WORLD);
}

// The first rank may own a boundary point more than the others.
void lengths_of_their_own(double *u, int n, int me, int first, int second) {
  if (me == first)
    // strict+1: signature-mismatch
    MPI_Recv(u, n - 1, MPI_DOUBLE, second, 0, WORLD, MPI_STATUS_IGNORE);
  else if (me == second)
    MPI_Send(u, n, MPI_DOUBLE, first, 0, WORLD);
}

void given_to_each_worker(double *weights, int n, int me, int ranks) {
  if (me == 0)
    for (int worker = 1; worker < ranks; ++worker)
      MPI_Send(weights, n + 1, MPI_DOUBLE, worker, 7, WORLD);
  else // warn+1: signature-mismatch
    MPI_Recv(weights, n, MPI_DOUBLE, 0, 7, WORLD, MPI_STATUS_IGNORE);
}

void own_entry(double *mine, double *all, int *counts, int *starts, int me) {
  MPI_Allgatherv(mine, counts[me], MPI_DOUBLE, all, counts, starts, MPI_DOUBLE,
                 WORLD);
  // warn+1: signature-mismatch
  MPI_Allgatherv(mine, counts[me] + 1, MPI_DOUBLE, all, counts, starts,
                 MPI_DOUBLE, WORLD);
}

void last_rank_has_the_rest(double *mine, double *all, int *counts,
                            int *starts) {
  MPI_Allgatherv(mine, counts[0] + 1, MPI_DOUBLE, all, counts, starts,
                 MPI_DOUBLE, WORLD);
}
