// A block keeps its size through allocators, joins and arithmetic.
// RUN: %check %s

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define WORLD MPI_COMM_WORLD

void read_table(int *rows, long **table);

long *workers_allocate_too_little(void) {
  int rank, rows = 0;
  long *table = NULL;
  MPI_Comm_rank(WORLD, &rank);
  if (rank == 0)
    read_table(&rows, &table);
  MPI_Bcast(&rows, 1, MPI_INT, 0, WORLD);
  if (rank != 0)
    table = malloc(rows * sizeof *table);
  MPI_Bcast(table, rows + 1, MPI_LONG, 0, WORLD); // warn: buffer-overrun
  return table;
}

long *only_the_other_table_has_a_sentinel(int is_new, int rows) {
  int ignored;
  long *table = NULL;
  read_table(&ignored, &table);
  if (is_new)
    table = malloc(rows * sizeof *table);
  if (!is_new)
    MPI_Bcast(table, rows + 1, MPI_LONG, 0, WORLD);
  return table;
}

static double *never_empty(int n) {
  return malloc((n < 1 ? 1 : n) * sizeof(double));
}

void allocator_with_a_floor(int n) {
  double *v = never_empty(n);
  MPI_Bcast(v, n, MPI_DOUBLE, 0, WORLD);
  MPI_Bcast(v, n + 1, MPI_DOUBLE, 0, WORLD); // warn: buffer-overrun
  free(v);
}

void rest_after_the_chunks(int n) {
  double *v = malloc(n * sizeof *v), *rest = v + n / 512 * 512;
  MPI_Bcast(rest, n % 512, MPI_DOUBLE, 0, WORLD);
  MPI_Bcast(rest, n % 512 + 1, MPI_DOUBLE, 0, WORLD); // warn: buffer-overrun
  free(v);
}

void workers_pass_null(const int *whole, int *part, int n, int root) {
  if (whole)
    // warn+1: buffer-type
    MPI_Scatter(whole, n, MPI_FLOAT, part, n, MPI_INT, root, WORLD);
  else
    MPI_Scatter(NULL, 0, MPI_INT, part, n, MPI_INT, root, WORLD);
}

void root_allocates_late(int n, int *counts, int *starts, int *mine, int root) {
  int rank, *all;
  MPI_Comm_rank(WORLD, &rank);
  if (rank == root)
    all = calloc(n, sizeof *all);
  // warn+1: buffer-type
  MPI_Scatterv(all, counts, starts, MPI_FLOAT, mine, n, MPI_INT, root, WORLD);
}

void probed_bytes(char *packed) {
  MPI_Status status;
  int bytes;
  MPI_Probe(0, 0, WORLD, &status);
  MPI_Get_count(&status, MPI_BYTE, &bytes);
  MPI_Send(packed, bytes / 4, MPI_INT, 1, 0, WORLD);
  MPI_Send(packed, bytes, MPI_INT, 1, 0, WORLD); // warn: buffer-type
}

void *pool_malloc(int pool, size_t bytes);

void allocator_with_a_pool(int pool, int n) {
  char *packed = pool_malloc(pool, n * sizeof(long));
  MPI_Send(packed, n * sizeof(long), MPI_BYTE, 1, 0, WORLD);
  MPI_Send(packed, n * sizeof(long), MPI_INT, 1, 0, WORLD); // warn: buffer-type
}

struct message {
  void *payload;
};

void printing_changes_nothing(struct message *m, int *items) {
  m->payload = items;
  printf("sending %p\n", (void *)m);
  MPI_Send(m->payload, 1, MPI_FLOAT, 0, 0, WORLD); // warn: buffer-type
}

void rows_by_address(char **rows, int n, int *lengths, MPI_Aint *places,
                     MPI_Datatype *types) {
  MPI_Datatype all;
  for (int i = 0; i < n; i++) {
    lengths[i] = 80;
    types[i] = MPI_CHAR;
    MPI_Get_address(rows[i], &places[i]);
  }
  MPI_Type_create_struct(n, lengths, places, types, &all);
  MPI_Type_commit(&all);
  MPI_Send(MPI_BOTTOM, 1, all, 0, 0, WORLD);
  MPI_Send(MPI_BOTTOM, 2, all, 0, 0, WORLD); // warn: absolute-address
  MPI_Type_free(&all);
}

void one_side_as_characters(int mine, int *all) {
  MPI_Allgather(&mine, sizeof mine, MPI_CHAR, all, sizeof mine, MPI_CHAR, WORLD);
  // warn+2: signature-mismatch
  // strict+1: buffer-type "the other side describes as MPI_INT"
  MPI_Allgather(&mine, 1, MPI_INT, all, sizeof mine, MPI_CHAR, WORLD);
}
