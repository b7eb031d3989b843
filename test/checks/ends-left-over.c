// A send and a receive that have no other partner in their function.
// RUN: %check %s

#include <mpi.h>

extern int me, ranks;

void image_in_other_elements(void *image, void *part, int length, MPI_Comm comm) {
  if (me == 0)
    for (int peer = 1; peer < ranks; ++peer)
      MPI_Recv(part, length, MPI_INT, peer, 1, comm, MPI_STATUS_IGNORE);
  else
    MPI_Send(image, length, MPI_BYTE, 0, 1, comm); // warn: signature-mismatch
}

void keys_for_values(void *keys, void *values, int n, MPI_Comm comm) {
  if (me == 0) {
    for (int peer = 1; peer < ranks; ++peer) {
      MPI_Recv(keys, n, MPI_INT, peer, 2, comm, MPI_STATUS_IGNORE);
      MPI_Send(values, n, MPI_DOUBLE, peer, 2, comm);
    }
  } else {
    MPI_Send(keys, n, MPI_INT, 0, 2, comm);
    MPI_Recv(values, n, MPI_DOUBLE, 0, 2, comm, MPI_STATUS_IGNORE);
  }
}

void asks_a_server(void *keys, void *values, int n, int server, MPI_Comm comm) {
  MPI_Send(keys, n, MPI_INT, server, 3, comm);
  MPI_Recv(values, n, MPI_DOUBLE, server, 3, comm, MPI_STATUS_IGNORE);
}

void there_and_again(void *block, int length, int from, int to, int gives, int takes, MPI_Comm comm) {
  if (gives) {
    MPI_Send(block, length, MPI_BYTE, to, 4, comm);
    MPI_Send(block, length, MPI_DOUBLE, to, 4, comm); // warn: signature-mismatch
  }
  if (takes) {
    MPI_Recv(block, length, MPI_BYTE, from, 4, comm, MPI_STATUS_IGNORE);
    MPI_Recv(block, length, MPI_BYTE, from, 4, comm, MPI_STATUS_IGNORE);
  }
}

void one_entry_more(double *best, int chain, MPI_Comm comm) {
  for (int peer = 1; peer < ranks; ++peer)
    if (me == 0)
      MPI_Recv(&best[chain], 1, MPI_DOUBLE, peer, peer, comm, MPI_STATUS_IGNORE); // warn: signature-mismatch
    else if (me == peer)
      MPI_Send(&best[chain], 2, MPI_DOUBLE, 0, peer, comm);
}

void one_variable_for_both_loops(float **out, float **in, const int *gives, const int *takes, MPI_Request *r, MPI_Comm comm) {
  int n;
  for (int peer = 0; peer < ranks; ++peer) {
    n = takes[peer];
    MPI_Irecv(in[peer], 3 * n, MPI_FLOAT, peer, 5, comm, r++);
  }
  for (int peer = 0; peer < ranks; ++peer) {
    n = gives[peer];
    MPI_Isend(out[peer], 3 * n + 1, MPI_FLOAT, peer, 5, comm, r++); // warn: signature-mismatch
  }
}

static void post(short *ghosts, int width, int above, MPI_Request *r, MPI_Comm comm) {
  MPI_Irecv(ghosts, width, MPI_SHORT, above, 6, comm, r);
}

static void give(const short *edge, int length, int below, MPI_Comm comm) {
  MPI_Send(edge, length, MPI_SHORT, below, 6, comm);
}

void halo_by_helpers(short *ghosts, const short *edge, int width, int above, int below, MPI_Comm comm) {
  MPI_Request r;
  post(ghosts, width, above, &r, comm); // warn: signature-mismatch
  give(edge, width + 1, below, comm);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
}

void right_halo_by_helpers(short *ghosts, const short *edge, int width, int above, int below, MPI_Comm comm) {
  MPI_Request r;
  post(ghosts, width + 1, above, &r, comm);
  give(edge, width + 1, below, comm);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
}

float answer_in_another_precision(int key, double value, MPI_Comm comm) {
  float answer = 0;
  MPI_Status asked;
  if (me == 0) {
    MPI_Recv(&key, 1, MPI_INT, MPI_ANY_SOURCE, 7, comm, &asked);
    MPI_Send(&value, 1, MPI_DOUBLE, asked.MPI_SOURCE, 7, comm); // warn: signature-mismatch
  } else {
    MPI_Send(&key, 1, MPI_INT, 0, 7, comm);
    MPI_Recv(&answer, 1, MPI_FLOAT, 0, 7, comm, MPI_STATUS_IGNORE);
  }
  return answer;
}

void corner_to_the_first(const double *corner, double *shown, int own, int last, MPI_Comm comm) {
  if (own == last && last != 0)
    MPI_Send(corner, 3, MPI_DOUBLE, 0, 8, comm);
  if (own == 0 && last != 0)
    MPI_Recv(shown, 2, MPI_DOUBLE, last, 8, comm, MPI_STATUS_IGNORE); // warn: signature-mismatch
}

void report_and_orders(const double *report, double *orders, int step, int last, int leader, MPI_Comm comm) {
  if (step == last)
    MPI_Send(report, 3, MPI_DOUBLE, 0, 9, comm);
  if (step == 0)
    MPI_Recv(orders, 2, MPI_DOUBLE, leader, 9, comm, MPI_STATUS_IGNORE);
}

void one_edge_too_long(long *line, int cells, int left, int right, MPI_Comm comm) {
  MPI_Send(&line[1], 2, MPI_LONG, left, 10, comm);
  MPI_Send(&line[cells], 1, MPI_LONG, right, 10, comm);
  MPI_Recv(&line[0], 1, MPI_LONG, left, 10, comm, MPI_STATUS_IGNORE); // warn: signature-mismatch
  MPI_Recv(&line[cells + 1], 1, MPI_LONG, right, 10, comm, MPI_STATUS_IGNORE);
}

void stencil_with_a_wider_side(long *line, int cells, int left, int right, MPI_Comm comm) {
  MPI_Send(&line[2], 1, MPI_LONG, left, 11, comm);
  MPI_Send(&line[cells], 2, MPI_LONG, right, 11, comm);
  MPI_Recv(&line[0], 2, MPI_LONG, left, 11, comm, MPI_STATUS_IGNORE);
  MPI_Recv(&line[cells + 2], 1, MPI_LONG, right, 11, comm, MPI_STATUS_IGNORE);
}
