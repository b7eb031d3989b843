// Counts that the engine cannot relate are compared as they are written.
// RUN: %check --default-only %s
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define NONE MPI_STATUS_IGNORE

int fill(double *buffer, int side);
void work(void);
int master;

void post_faces(double *low, double *high, int nx, int ny, int tag, int peers[2], MPI_Request *r) {
  int cells = nx * ny;
  MPI_Irecv(low, cells, MPI_DOUBLE, peers[0], tag, WORLD, &r[0]);
  MPI_Irecv(high, cells, MPI_DOUBLE, peers[1], tag, WORLD, &r[1]);
}

void send_faces(double *low, double *high, int nx, int ny, int tag, int peers[2]) {
  MPI_Send(low, ny * nx, MPI_DOUBLE, peers[0], tag, WORLD);
  MPI_Send(high, ny * nx + 1, MPI_DOUBLE, peers[1], tag, WORLD); // warn: signature-mismatch "its receive"
}

void halo_of_packed_length(double *out, double *in, int low, int high, MPI_Request *r) {
  int length = fill(out, 0);
  MPI_Irecv(in, length, MPI_DOUBLE, low, 4, WORLD, &r[0]);
  MPI_Send(out, length, MPI_DOUBLE, low, 5, WORLD);
  length = fill(out, 1);
  MPI_Irecv(in, length, MPI_DOUBLE, high, 5, WORLD, &r[1]);
  MPI_Send(out, length, MPI_DOUBLE, high, 4, WORLD);
}

void halo_one_too_long(float *out, float *in, double *field, int low, int high, MPI_Request *r) {
  int floats = fill(field, 0);
  MPI_Irecv(in, floats, MPI_FLOAT, low, 6, WORLD, &r[0]); // warn: signature-mismatch
  MPI_Send(out, floats, MPI_FLOAT, low, 7, WORLD);
  floats = fill(field, 1);
  MPI_Irecv(in, floats, MPI_FLOAT, high, 7, WORLD, &r[1]);
  MPI_Send(out, floats + 1, MPI_FLOAT, high, 6, WORLD);
}

void announced_to_a_neighbour(int *out, int *in, int have, int left, int right) {
  int get;
  MPI_Sendrecv(&have, 1, MPI_INT, right, 10, &get, 1, MPI_INT, left, 10, WORLD, NONE);
  MPI_Sendrecv(out, have + 1, MPI_INT, right, 11, in, get, MPI_INT, left, 11, WORLD, NONE); // warn: signature-mismatch
  MPI_Sendrecv(out, have + 1, MPI_INT, right, 12, in, get + 1, MPI_INT, left, 12, WORLD, NONE);
}

void announced_to_all(long **out, long **in, int *gives, int *takes, int ranks, MPI_Request *r) {
  MPI_Alltoall(gives, 1, MPI_INT, takes, 1, MPI_INT, WORLD);
  for (int p = 0; p < ranks; p++)
    MPI_Irecv(in[p], 3 * takes[p], MPI_LONG, p, 20, WORLD, &r[p]); // warn: signature-mismatch
  for (int p = 0; p < ranks; p++)
    MPI_Send(out[p], 3 * gives[p] + 1, MPI_LONG, p, 20, WORLD);
}

void header_added_by_the_receiver(short **out, short **in, int *gives, int *takes, int ranks, MPI_Request *r) {
  MPI_Alltoall(gives, 1, MPI_INT, takes, 1, MPI_INT, WORLD);
  for (int p = 0; p < ranks; p++)
    takes[p] += 1;
  for (int p = 0; p < ranks; p++)
    MPI_Irecv(in[p], takes[p], MPI_SHORT, p, 21, WORLD, &r[p]);
  for (int p = 0; p < ranks; p++)
    MPI_Send(out[p], gives[p] + 1, MPI_SHORT, p, 21, WORLD);
}

void gathered_counts(int *mine, int n, int *all, int *counts, int *starts) {
  MPI_Allgather(&n, 1, MPI_INT, counts, 1, MPI_INT, WORLD);
  MPI_Allgatherv(mine, n, MPI_INT, all, counts, starts, MPI_INT, WORLD);
  MPI_Allgatherv(mine, n + 1, MPI_INT, all, counts, starts, MPI_INT, WORLD); // warn: signature-mismatch "for this rank"
}

void gathered_counts_with_an_end_mark(int *mine, int n, int *all, int *counts, int *starts, int ranks) {
  MPI_Allgather(&n, 1, MPI_INT, counts, 1, MPI_INT, WORLD);
  for (int p = 0; p < ranks; p++)
    counts[p]++;
  MPI_Allgatherv(mine, n + 1, MPI_INT, all, counts, starts, MPI_INT, WORLD);
}

void probed_text(char *text, char *other, int peer) {
  int length;
  MPI_Status status;
  if (master) {
    length = strlen(text);
    MPI_Send(text, length + 1, MPI_CHAR, peer, 30, WORLD);
    MPI_Send(other, length, MPI_CHAR, peer, 30, WORLD);
  } else {
    MPI_Probe(peer, 30, WORLD, &status);
    MPI_Get_count(&status, MPI_CHAR, &length);
    MPI_Recv(text, length, MPI_CHAR, peer, 30, WORLD, NONE);
    MPI_Probe(peer, 30, WORLD, &status);
    MPI_Get_count(&status, MPI_CHAR, &length);
    MPI_Recv(other, length, MPI_CHAR, peer, 30, WORLD, NONE);
  }
}

void rest_for_the_first_ranks(unsigned *rows, int total, int ranks, int me) {
  int share = total / ranks;
  if (master) {
    for (int p = 1; p < ranks; p++)
      if (p < total % ranks)
        MPI_Send(rows, share + 1, MPI_UNSIGNED, p, 31, WORLD);
      else
        MPI_Send(rows, share, MPI_UNSIGNED, p, 31, WORLD);
  } else {
    if (me < total % ranks)
      share++;
    MPI_Recv(rows, share, MPI_UNSIGNED, 0, 31, WORLD, NONE);
  }
}

struct mesh {
  int nodes, to_rows, to_columns;
  double *x, *weight;
};

static void publish(struct mesh *m) {
  int nodes = m->nodes;
  work();
  MPI_Bcast(&m->nodes, 1, MPI_INT, 0, WORLD);
  MPI_Bcast(m->x, nodes, MPI_DOUBLE, 0, WORLD);
  MPI_Bcast(m->weight, nodes + 1, MPI_DOUBLE, 0, WORLD);
}

static void subscribe(struct mesh *m) {
  MPI_Bcast(&m->nodes, 1, MPI_INT, 0, WORLD);
  int nodes = m->nodes;
  MPI_Bcast(m->x, nodes, MPI_DOUBLE, 0, WORLD);
  MPI_Bcast(m->weight, nodes, MPI_DOUBLE, 0, WORLD); // warn: signature-mismatch "other ranks"
}

void share_mesh(struct mesh *m) {
  int rank;
  MPI_Comm_rank(WORLD, &rank);
  if (rank == 0)
    publish(m);
  else
    subscribe(m);
}

void edges_for_the_workers(double *edge, int n, int root) {
  int rank, header = n + 1;
  MPI_Comm_rank(WORLD, &rank);
  if (rank == root) {
    MPI_Bcast(&header, 1, MPI_INT, root, WORLD);
    MPI_Bcast(edge, n + 1, MPI_DOUBLE, root, WORLD);
  } else {
    MPI_Bcast(&n, 1, MPI_INT, root, WORLD);
    MPI_Bcast(edge, n, MPI_DOUBLE, root, WORLD);
  }
}

void transposes(struct mesh *m, double *work) {
  MPI_Alltoall(m->x, m->to_rows, MPI_DOUBLE, work, m->to_columns, MPI_DOUBLE, WORLD);
  MPI_Alltoall(m->weight, m->to_rows + 1, MPI_DOUBLE, work, m->to_columns, MPI_DOUBLE, WORLD); // warn: signature-mismatch
  MPI_Alltoall(m->weight, m->to_rows + 1, MPI_DOUBLE, work, m->to_columns + 1, MPI_DOUBLE, WORLD);
}

struct inbox {
  int *ids;
};

void inboxes(struct inbox *from, const int *lengths, int ranks, MPI_Request *r) {
  for (int p = 0; p < ranks; p++)
    from[p].ids = malloc(2 * lengths[p] * sizeof(int));
  for (int p = 0; p < ranks; p++) {
    MPI_Irecv(from[p].ids, 2 * lengths[p], MPI_INT, p, 40, WORLD, &r[p]);
    MPI_Irecv(from[p].ids, 2 * lengths[p] + 1, MPI_INT, p, 41, WORLD, &r[p]); // warn: buffer-overrun
  }
}

void one_after_the_other(signed char *token, int n, int workers) {
  for (int p = 1; p <= workers; p++)
    MPI_Send(token, n + 1, MPI_SIGNED_CHAR, p, 50, WORLD);
  MPI_Recv(token, n, MPI_SIGNED_CHAR, MPI_ANY_SOURCE, 50, WORLD, NONE);
}

void ask(long long *job, long long *reply, int *flag, int worker) {
  MPI_Send(job, 3, MPI_LONG_LONG, worker, 60, WORLD);
  MPI_Recv(reply, 2, MPI_LONG_LONG, worker, 60, WORLD, NONE);
  MPI_Send(flag, 1, MPI_INT, worker, 61, WORLD);
  MPI_Recv(flag, 1, MPI_INT, worker, 61, WORLD, NONE);
}

void answer(long long *job, int room) {
  MPI_Recv(job, room, MPI_LONG_LONG, 0, 60, WORLD, NONE);
  MPI_Send(job, 2, MPI_LONG_LONG, 0, 60, WORLD);
}

void one_table_for_two_arrays(double *values, int *columns, int n, double *all, int *every, int *counts, int *starts) {
  MPI_Allgatherv(values, n, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, WORLD);
  MPI_Allgatherv(columns, n + 1, MPI_INT, every, counts, starts, MPI_INT, WORLD); // warn: signature-mismatch "for this rank"
}

void grow_each(int *counts);
void table_changes_between(double *values, int *rows, int n, double *all, int *every, int *counts, int *starts) {
  MPI_Gatherv(values, n, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, 0, WORLD);
  grow_each(counts);
  MPI_Gatherv(rows, n + 1, MPI_INT, every, counts, starts, MPI_INT, 0, WORLD);
}

void count_is_ignored_in_place(int *rows, int n, double *all, int *every, int *counts, int *starts) {
  MPI_Allgatherv(MPI_IN_PLACE, n - 1, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, WORLD);
  MPI_Allgatherv(rows, n, MPI_INT, every, counts, starts, MPI_INT, WORLD);
}
