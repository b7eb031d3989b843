// A length travels first, and each end makes the count of the body from it.
// RUN: %check %s
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define NONE MPI_STATUS_IGNORE

void send_name(const char *name, int to) {
  int length = strlen(name);
  MPI_Send(&length, 1, MPI_INT, to, 1, WORLD);
  MPI_Send(name, length + 1, MPI_CHAR, to, 2, WORLD); // warn: signature-mismatch "which is less"
}

void receive_name(char *name, int from) {
  int n;
  MPI_Recv(&n, 1, MPI_INT, from, 1, WORLD, NONE);
  MPI_Recv(name, n, MPI_CHAR, from, 2, WORLD, NONE);
}

void send_title(const char *title, int to) {
  int length = strlen(title);
  MPI_Send(&length, 1, MPI_INT, to, 3, WORLD);
  MPI_Send(title, length + 1, MPI_CHAR, to, 4, WORLD);
}

void receive_title(char *title, int from) {
  int n;
  MPI_Recv(&n, 1, MPI_INT, from, 3, WORLD, NONE);
  int with_end = n + 1;
  MPI_Recv(title, with_end, MPI_CHAR, from, 4, WORLD, NONE);
}

void report_points(double *xyz, int points) {
  int numbers = 3 * points;
  MPI_Send(&points, 1, MPI_INT, 0, 5, WORLD);
  MPI_Send(xyz, numbers, MPI_DOUBLE, 0, 6, WORLD); // warn: signature-mismatch "its receive"
}

void collect(double *xyz, int ranks) {
  for (int p = 1; p < ranks; p++) {
    int n;
    MPI_Recv(&n, 1, MPI_INT, p, 5, WORLD, NONE);
    MPI_Recv(xyz, n, MPI_DOUBLE, p, 6, WORLD, NONE);
  }
}

void on_two_branches(int is_root, float *v, int n, int worker) {
  int m;
  if (is_root) {
    MPI_Recv(&m, 1, MPI_INT, worker, 7, WORLD, NONE);
    MPI_Recv(v, m, MPI_FLOAT, worker, 8, WORLD, NONE); // warn: signature-mismatch "its send"
  } else {
    MPI_Send(&n, 1, MPI_INT, 0, 7, WORLD);
    MPI_Send(v, n + 2, MPI_FLOAT, 0, 8, WORLD);
  }
}

void among_neighbours(long **out, int *sent, long **in, int *taken, int *peer, int peers, MPI_Request *r) {
  for (int i = 0; i < peers; i++) {
    MPI_Irecv(taken + i, 1, MPI_INT, peer[i], 9, WORLD, &r[i]);
    MPI_Send(sent + i, 1, MPI_INT, peer[i], 9, WORLD);
  }
  MPI_Waitall(peers, r, MPI_STATUSES_IGNORE);
  for (int k = 0; k < peers; k++)
    MPI_Irecv(in[k], 2 * taken[k], MPI_LONG, peer[k], 10, WORLD, &r[k]); // warn: signature-mismatch
  for (int j = 0; j < peers; j++)
    MPI_Send(out[j], 2 * sent[j] + 1, MPI_LONG, peer[j], 10, WORLD);
  MPI_Waitall(peers, r, MPI_STATUSES_IGNORE);
}

void tagged_by_the_sender(short **out, int *sent, short *in, int *taken, int me, int ranks, MPI_Request *r) {
  MPI_Alltoall(sent, 1, MPI_INT, taken, 1, MPI_INT, WORLD);
  for (int p = 0; p < ranks; p++)
    MPI_Isend(out[p], sent[p] + 1, MPI_SHORT, p, me + ranks, WORLD, &r[p]);
  for (int p = 0; p < ranks; p++)
    MPI_Recv(in, taken[p], MPI_SHORT, p, p + ranks, WORLD, NONE); // warn: signature-mismatch
}

// The server is another program, and its answer is not its question.
void ask(const char *text, int server) {
  int length = strlen(text);
  MPI_Send(&length, 1, MPI_INT, server, 11, WORLD);
  MPI_Send(text, length + 1, MPI_CHAR, server, 12, WORLD);
}

void read_answer(char *text, int server) {
  int length;
  MPI_Recv(&length, 1, MPI_INT, server, 11, WORLD, NONE);
  MPI_Recv(text, length, MPI_CHAR, server, 12, WORLD, NONE);
}

// So is the root, whatever the two are called.
void send_task(double *values, int n) {
  MPI_Send(&n, 1, MPI_INT, 0, 13, WORLD);
  MPI_Send(values, n + 1, MPI_DOUBLE, 0, 14, WORLD);
}

void recv_task(double *values) {
  int n;
  MPI_Recv(&n, 1, MPI_INT, 0, 13, WORLD, NONE);
  MPI_Recv(values, n, MPI_DOUBLE, 0, 14, WORLD, NONE);
}

void serve(int takes, double *store, int n, int client) {
  if (takes) {
    MPI_Recv(&n, 1, MPI_INT, client, 15, WORLD, NONE);
    MPI_Recv(store, n, MPI_DOUBLE, client, 16, WORLD, NONE);
  } else {
    MPI_Send(&n, 1, MPI_INT, client, 15, WORLD);
    MPI_Send(store, n + 1, MPI_DOUBLE, client, 16, WORLD);
  }
}

int cells;
void add_ghosts(void);

void send_strip(double *strip, int n, int to) {
  MPI_Send(&n, 1, MPI_INT, to, 17, WORLD);
  MPI_Send(strip, n + 2, MPI_DOUBLE, to, 18, WORLD);
}

void recv_strip(double *strip, int from) {
  MPI_Recv(&cells, 1, MPI_INT, from, 17, WORLD, NONE);
  add_ghosts();
  MPI_Recv(strip, cells, MPI_DOUBLE, from, 18, WORLD, NONE);
}

// The receiver goes by the second of two lengths.
void send_line(const char *line, int characters, int bytes, int to) {
  MPI_Send(&characters, 1, MPI_INT, to, 19, WORLD);
  MPI_Send(&bytes, 1, MPI_INT, to, 19, WORLD);
  MPI_Send(line, characters + 1, MPI_CHAR, to, 20, WORLD);
}

void recv_line(char *line, int from) {
  int n;
  MPI_Recv(&n, 1, MPI_INT, from, 19, WORLD, NONE);
  MPI_Recv(&n, 1, MPI_INT, from, 19, WORLD, NONE);
  MPI_Recv(line, n, MPI_CHAR, from, 20, WORLD, NONE);
}

void scaled_in_place(float **out, int *sent, float **in, int *taken, int *peer, int peers, MPI_Request *r) {
  for (int i = 0; i < peers; i++) {
    MPI_Irecv(&taken[i], 1, MPI_INT, peer[i], 21, WORLD, &r[i]);
    MPI_Send(&sent[i], 1, MPI_INT, peer[i], 21, WORLD);
  }
  MPI_Waitall(peers, r, MPI_STATUSES_IGNORE);
  for (int *each = taken; each < taken + peers; each++)
    *each *= 6;
  for (int i = 0; i < peers; i++) {
    MPI_Irecv(in[i], taken[i], MPI_FLOAT, peer[i], 22, WORLD, &r[i]);
    MPI_Send(out[i], 6 * sent[i], MPI_FLOAT, peer[i], 22, WORLD);
  }
  MPI_Waitall(peers, r, MPI_STATUSES_IGNORE);
}
