// RUN: %check --default-only %s
// Correct code in which the first value that an analyser sees does not last.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void clamp(int *n, int limit);
void choose(void **data, MPI_Datatype *type);
void watch(int *n);
void poll_watchers(void);
void read_input(void);

int block_length = 1000;

// The callee may lower the count.
void changed_by_a_callee(MPI_Comm comm) {
  double u[10] = {0};
  int n = 1000;
  clamp(&n, 10);
  MPI_Bcast(u, n, MPI_DOUBLE, 0, comm);
}

// The callee may replace the buffer and the type.
void replaced_by_a_callee(MPI_Comm comm) {
  int fallback = 0;
  void *data = &fallback;
  MPI_Datatype type = MPI_DOUBLE;
  choose(&data, &type);
  MPI_Bcast(data, 8, type, 0, comm);
}

// The address escaped earlier, so any later call may write through it.
void changed_through_an_escaped_address(MPI_Comm comm) {
  int ids[4] = {0}, n;
  watch(&n);
  n = 100;
  poll_watchers();
  MPI_Bcast(ids, n, MPI_INT, 0, comm);
}

// Another file may set the global.
void global_with_a_default(MPI_Comm comm) {
  float u[16] = {0};
  read_input();
  MPI_Bcast(u, block_length, MPI_FLOAT, 0, comm);
}

// Each of these calls overwrites the count.
void written_by_mpi_or_libc(const char *text, MPI_Status *status, MPI_Comm comm) {
  int ids[8] = {0}, n = 9999;
  MPI_Recv(&n, 1, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
  MPI_Bcast(ids, n, MPI_INT, 0, comm);
  n = 9999;
  MPI_Get_count(status, MPI_INT, &n);
  MPI_Bcast(ids, n, MPI_INT, 0, comm);
  n = 9999;
  sscanf(text, "%d", &n);
  MPI_Bcast(ids, n, MPI_INT, 0, comm);
}

// The value arrives after the call that names its address.
void written_by_a_pending_receive(MPI_Comm comm) {
  int ids[8] = {0}, n;
  MPI_Request request;
  MPI_Recv_init(&n, 1, MPI_INT, 0, 0, comm, &request);
  n = 9999;
  MPI_Start(&request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Bcast(ids, n, MPI_INT, 0, comm);
  MPI_Request_free(&request);
}

// The root's buffer is allocated for the count that it broadcasts.
void allocated_on_either_side_of_a_broadcast(int rank, MPI_Comm comm) {
  int n = 0;
  double *u = NULL;
  if (rank == 0) {
    n = 12;
    u = calloc(n, sizeof *u);
  }
  MPI_Bcast(&n, 1, MPI_INT, 0, comm);
  if (rank != 0)
    u = malloc(n * sizeof *u);
  MPI_Bcast(u, n, MPI_DOUBLE, 0, comm);
  free(u);
}

// One heap block serves as doubles, then as ints.
void workspace_reused(int n, MPI_Comm comm) {
  void *work = malloc(n * sizeof(double));
  double *values = work;
  MPI_Bcast(values, n, MPI_DOUBLE, 0, comm);
  int *indices = work;
  MPI_Bcast(indices, n, MPI_INT, 0, comm);
  free(work);
}

// The ints are carved from the tail of a workspace of doubles.
void workspace_carved(double *work, int n, MPI_Comm comm) {
  int *pivots = (int *)(work + n);
  MPI_Bcast(work, n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(pivots, n, MPI_INT, 0, comm);
}

struct header {
  int kind, length;
};

// The payload follows the header in one allocation.
void payload_after_a_header(MPI_Comm comm) {
  struct header *h = malloc(sizeof *h + 6 * sizeof(double));
  MPI_Bcast((double *)(h + 1), 6, MPI_DOUBLE, 0, comm);
  free(h);
}

struct setting {
  enum { INTEGER, REAL, TEXT } tag;
  union {
    int integer;
    double real;
    char *text;
  } as;
};

// The tag says which member is live.
void tagged_union(struct setting *s, MPI_Comm comm) {
  if (s->tag != TEXT)
    MPI_Bcast(&s->as, 1, s->tag == REAL ? MPI_DOUBLE : MPI_INT, 0, comm);
  else
    MPI_Bcast(s->as.text, strlen(s->as.text) + 1, MPI_CHAR, 0, comm);
}

// The block grows when it must.
void grown(int needed, MPI_Comm comm) {
  int capacity = 4;
  long *keys = malloc(capacity * sizeof *keys);
  while (capacity < needed + 64) {
    capacity *= 2;
    keys = realloc(keys, capacity * sizeof *keys);
  }
  MPI_Bcast(keys, needed + 64, MPI_LONG, 0, comm);
  free(keys);
}

// The stack array is used only when it is large enough.
void small_buffer(int large, MPI_Comm comm) {
  double local[8], *u = local;
  int n = large ? 512 : 8;
  if (n > 8)
    u = malloc(n * sizeof *u);
  MPI_Bcast(u, n, MPI_DOUBLE, 0, comm);
  if (u != local)
    free(u);
}

// The rows share one allocation.
void rows_of_one_block(MPI_Comm comm) {
  double **a = malloc(3 * sizeof *a);
  a[0] = calloc(3 * 4, sizeof **a);
  for (int i = 1; i < 3; i++)
    a[i] = a[i - 1] + 4;
  MPI_Bcast(&a[0][0], 12, MPI_DOUBLE, 0, comm);
  free(a[0]);
  free(a);
}

// The pointer is shifted so that indices start at one.
void one_based(int n, MPI_Comm comm) {
  float *v = (float *)calloc(n, sizeof(float)) - 1;
  MPI_Bcast(&v[1], n, MPI_FLOAT, 0, comm);
  free(v + 1);
}

// MPI_Abort does not return, though it is not declared so.
void stopped_by_abort(int large, MPI_Comm comm) {
  int ids[8] = {0}, n = large ? 64 : 8;
  if (n > 8)
    MPI_Abort(comm, 1);
  MPI_Bcast(ids, n, MPI_INT, 0, comm);
}

// The program insists on one rank before it gathers.
void single_rank_only(int mine, MPI_Comm comm) {
  int size, all;
  MPI_Comm_size(comm, &size);
  if (size == 1)
    MPI_Allgather(&mine, 1, MPI_INT, &all, 1, MPI_INT, comm);
}

struct field {
  int precise;
  double *high;
  float *low;
};

// A member that is tested twice has the same value both times.
void member_tested_twice(const struct field *f, MPI_Comm comm) {
  void *data = f->precise ? (void *)f->high : (void *)f->low;
  MPI_Barrier(comm);
  MPI_Bcast(data, 4, f->precise ? MPI_DOUBLE : MPI_FLOAT, 0, comm);
}

// So has a bit of a mask.
void bit_tested_twice(unsigned flags, double *high, float *low, MPI_Comm comm) {
  void *data = (flags & 4) ? (void *)high : (void *)low;
  MPI_Bcast(data, 4, (flags & 4) == 0 ? MPI_FLOAT : MPI_DOUBLE, 0, comm);
}

// The arrays run in parallel, whatever the index.
void parallel_tables(int which, int *steps, double *dt, MPI_Comm comm) {
  void *data[] = {steps, dt};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE};
  MPI_Bcast(data[which], 1, types[which], 0, comm);
}

// The address itself is the message: a cookie that comes back to its owner.
void pointer_as_a_cookie(struct field *f, MPI_Comm comm) {
  MPI_Send(&f, sizeof f, MPI_BYTE, 1, 9, comm);
}
