// RUN: %check %s
#include <mpi.h>
#include <stdlib.h>

void finish(MPI_Request *request);

void freed_first(int n, int peer, MPI_Comm comm) {
  MPI_Request request;
  int *cells = calloc(n, sizeof *cells);
  MPI_Isend(cells, n, MPI_INT, peer, 0, comm, &request); // warn: pending-buffer "is freed"
  free(cells); // note: "freed here"
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

int *grown_meanwhile(int n, int peer, MPI_Request *request, MPI_Comm comm) {
  int *cells = calloc(n, sizeof *cells);
  MPI_Irecv(cells, n, MPI_INT, peer, 0, comm, request); // warn: pending-buffer
  return realloc(cells, 2 * n * sizeof *cells);
}

void returns_first(int count, int peer, MPI_Request *request, MPI_Comm comm) {
  MPI_Isend(&count, 1, MPI_INT, peer, 0, comm, request); // warn: pending-buffer "out of scope"
}

void one_variable_for_each_peer(int peers, MPI_Request *requests, MPI_Comm comm) {
  for (int peer = 0; peer < peers; peer++) {
    int share = 2 * peer;
    MPI_Isend(&share, 1, MPI_INT, peer, 0, comm, &requests[peer]); // warn: pending-buffer
  }
  MPI_Waitall(peers, requests, MPI_STATUSES_IGNORE);
}

// The reply may prove that the question has arrived.
void freed_after_a_reply(int *reply, int peer, MPI_Comm comm) {
  MPI_Request request;
  int *question = calloc(8, sizeof *question);
  MPI_Isend(question, 8, MPI_INT, peer, 0, comm, &request); // strict: pending-buffer
  MPI_Recv(reply, 1, MPI_INT, peer, 0, comm, MPI_STATUS_IGNORE);
  free(question);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void waits(int peer, int sends, MPI_Comm comm) {
  MPI_Request requests[2], copy;
  int done = 0, *out = calloc(4, sizeof *out), in[4];
  MPI_Isend(out, 4, MPI_INT, peer, 0, comm, &requests[0]);
  MPI_Irecv(in, 4, MPI_INT, peer, 0, comm, &requests[1]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  if (sends)
    MPI_Isend(out, 4, MPI_INT, peer, 0, comm, &requests[0]);
  copy = requests[0];
  if (sends)
    MPI_Wait(&copy, MPI_STATUS_IGNORE);
  MPI_Isend(out, 4, MPI_INT, peer, 0, comm, &requests[0]);
  while (!done)
    MPI_Test(&requests[0], &done, MPI_STATUS_IGNORE);
  MPI_Isend(out, 4, MPI_INT, peer, 0, comm, &requests[0]);
  finish(&requests[0]);
  free(out);
}

void nothing_moves(MPI_Request *requests, int peer, MPI_Comm comm) {
  int unused = 0;
  static int kept;
  MPI_Isend(&unused, 0, MPI_INT, peer, 0, comm, &requests[0]);
  MPI_Isend(&unused, 1, MPI_INT, MPI_PROC_NULL, 0, comm, &requests[1]);
  MPI_Isend(&kept, 1, MPI_INT, peer, 0, comm, &requests[2]);
}

int *freed_only_if_idle(int n, int peer, MPI_Request *request, MPI_Comm comm) {
  int *cells = calloc(n + 1, sizeof *cells);
  if (n > 0)
    MPI_Isend(cells, n, MPI_INT, peer, 0, comm, request);
  if (n > 0)
    return cells;
  free(cells);
  return NULL;
}

void started_and_freed(int n, int peer) {
  MPI_Request request;
  double *halo = calloc(n, sizeof *halo);
  MPI_Send_init(halo, n, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &request); // warn: pending-buffer "is freed before"
  MPI_Start(&request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Start(&request);
  free(halo);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void freed_and_started(int n, int peer) {
  MPI_Request requests[2];
  double *out = calloc(n, sizeof *out), *in = calloc(n, sizeof *in);
  MPI_Send_init(out, n, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &requests[0]); // warn: pending-buffer "is started"
  MPI_Recv_init(in, n, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &requests[1]);
  free(out);
  MPI_Startall(2, requests);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  free(in);
}

void persistent_until_the_end(int n, int steps, int peer) {
  MPI_Request request;
  double *halo = calloc(n, sizeof *halo);
  MPI_Send_init(halo, n, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &request);
  for (int step = 0; step < steps; step++) {
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  free(halo);
  MPI_Request_free(&request);
}

void request_let_go(int n, int peer) {
  MPI_Request request;
  double *halo = calloc(n, sizeof *halo);
  MPI_Isend(halo, n, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &request); // warn: pending-buffer
  MPI_Request_free(&request);
  free(halo);
}

void used_after_free(int n, int keeps) {
  double *row = calloc(n, sizeof *row), *other = calloc(n, sizeof *other);
  free(row);
  MPI_Bcast(row, n, MPI_DOUBLE, 0, MPI_COMM_WORLD); // warn: pending-buffer "has been freed"
  MPI_Bcast(row, 0, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  if (!keeps)
    free(other);
  if (keeps)
    MPI_Bcast(other, n, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}
