// A tag that only two calls have pairs them, though nothing calls both.
// RUN: %check %s
#include <mpi.h>

#define WORLD MPI_COMM_WORLD
#define NONE MPI_STATUS_IGNORE

enum { IDS = 1, HEADER, JOB, RESULT, WEIGHTS, REQUEST, FRAME, SLAB, STEP, BYTES, OWN };

void send_ids(const long *ids, int n, int to) {
  MPI_Send(ids, n, MPI_LONG, to, IDS, WORLD); // warn: signature-mismatch "MPI_INT is expected"
}
void recv_ids(int *ids, int n, int from) { MPI_Recv(ids, n, MPI_INT, from, IDS, WORLD, NONE); }

void publish(const int *header, int to) {
  MPI_Send(header, 4, MPI_INT, to, HEADER, WORLD); // warn: signature-mismatch "which is less"
}
void await(int *header) { MPI_Recv(header, 3, MPI_INT, 0, HEADER, WORLD, NONE); }

void master(int job, double *sum, int worker) {
  MPI_Send(&job, 1, MPI_INT, worker, JOB, WORLD);
  MPI_Recv(sum, 1, MPI_DOUBLE, MPI_ANY_SOURCE, RESULT, WORLD, NONE);
}
void worker(float part) {
  int job;
  MPI_Recv(&job, 1, MPI_INT, 0, JOB, WORLD, NONE);
  MPI_Send(&part, 1, MPI_FLOAT, 0, RESULT, WORLD); // warn: signature-mismatch
}

// Each of two types has its own pair.
void send_weights(const float *w, int to) { MPI_Send(w, 8, MPI_FLOAT, to, WEIGHTS, WORLD); }
void recv_weights(double *w, int from) { MPI_Recv(w, 8, MPI_DOUBLE, from, WEIGHTS, WORLD, NONE); }
void recv_single_weights(float *w, int from) { MPI_Recv(w, 8, MPI_FLOAT, from, WEIGHTS, WORLD, NONE); }

// The other ends of these three are in another program.
void submit(const float *v, int server) { MPI_Send(v, 8, MPI_FLOAT, server, REQUEST, WORLD); }
void collect(double *v, int server) { MPI_Recv(v, 8, MPI_DOUBLE, server, REQUEST, WORLD, NONE); }

void take_frame(float *v) { MPI_Recv(v, 8, MPI_FLOAT, MPI_ANY_SOURCE, FRAME, WORLD, NONE); }
void return_frame(const double *v) { MPI_Send(v, 8, MPI_DOUBLE, 0, FRAME, WORLD); }

void recv_slab(double *v, int from, MPI_Comm model) { MPI_Recv(v, 8, MPI_DOUBLE, from, SLAB, model, NONE); }
void send_slab(const float *v, int to, MPI_Comm viewer) { MPI_Send(v, 8, MPI_FLOAT, to, SLAB, viewer); }

void send_step(const int *v, int to) { MPI_Send(v, 2, MPI_INT, to, STEP, WORLD); }
void recv_step(int *v, int from) { MPI_Recv(v, 16, MPI_INT, from, STEP, WORLD, NONE); }

void send_raw(const double *v, int to) { MPI_Send(v, 2, MPI_DOUBLE, to, BYTES, WORLD); }
void recv_raw(char *v, int from) { MPI_Recv(v, 16, MPI_PACKED, from, BYTES, WORLD, NONE); }

// The end that does not fit its own buffer is the one that is reported.
void send_own(const double *v, int to) { MPI_Send(v, 2, MPI_DOUBLE, to, OWN, WORLD); }
void recv_own(double *v, int from) {
  MPI_Recv(v, 2, MPI_FLOAT, from, OWN, WORLD, NONE); // warn: buffer-type
}

// A coupled program has the same tag for what it takes and what it gives.
MPI_Comm coupler;
int atmosphere;
void send_fields(const double *v) { MPI_Send(v, 8, MPI_DOUBLE, atmosphere, 20, coupler); }
void recv_fields(float *v) { MPI_Recv(v, 8, MPI_FLOAT, atmosphere, 20, coupler, NONE); }

void send_value(int v, int to) { MPI_Send(&v, 1, MPI_INT, to, 21, WORLD); }
void recv_value(double *v, int from) { MPI_Recv(v, 1, MPI_DOUBLE, from, 21, WORLD, NONE); }
void evaluate(int index, double *result, int server) {
  send_value(index, server);
  recv_value(result, server);
}

// Each has its partner in a function that is out of sight.
void put_step(int step), get_timers(double *t);
void send_timers(const double *t, int step) {
  put_step(step);
  MPI_Send(t, 8, MPI_DOUBLE, 0, 22, WORLD);
}
void recv_timers(double *t, int *step, int from) {
  MPI_Recv(step, 1, MPI_INT, from, 22, WORLD, NONE);
  get_timers(t);
}

enum { TAG_CORRECTION = 9001 };

void correct(long *out, long *in, int peers, const int *late, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0; p < peers; ++p)
    if (late[p])
      MPI_Isend(&out[4 * p], 4, MPI_LONG, p, TAG_CORRECTION, comm, &r[p]);
    else
      MPI_Isend(&out[4 * p], 5, MPI_LONG, p, TAG_CORRECTION, comm, &r[p]); // warn: signature-mismatch
  for (int q = 0; q < peers; ++q)
    MPI_Irecv(&in[4 * q], 4, MPI_LONG, q, TAG_CORRECTION, comm, &r[peers + q]);
}

enum { TAG_SPLITS = 9002 };

void send_splits(MPI_Datatype splits, MPI_Comm comm) {
  MPI_Send(MPI_BOTTOM, 2, splits, 0, TAG_SPLITS, comm); // warn: signature-mismatch
}

void receive_splits(MPI_Datatype splits, int worker, MPI_Comm comm) {
  MPI_Recv(MPI_BOTTOM, 1, splits, worker, TAG_SPLITS, comm, MPI_STATUS_IGNORE);
}
