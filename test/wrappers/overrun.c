// RUN: %check %s
// An overrun is on the call at which the size and the count are known too.
#include <mpi.h>
#include <stdlib.h>

static void fetch(double *data, int count) {
  // note+1: "'fetch' calls MPI_Recv here"
  MPI_Recv(data, count, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void caller_gives_size_and_count(void) {
  double halo[4], rim[6];
  fetch(halo, 4);
  fetch(halo, 5); // warn: buffer-overrun "'halo'"
  fetch(rim, 12); // warn: buffer-overrun "'rim'"
}

void memory_from_the_heap(void) {
  double *row = malloc(4 * sizeof *row);
  fetch(row, 4);
  fetch(row, 8); // warn: buffer-overrun "'row'"
  free(row);
}

void size_is_unknown(double *row) { fetch(row, 1000); }

static void fetch_point(double *point) {
  fetch(point, 3); // note: "'fetch_point' calls 'fetch' here"
}

void caller_gives_the_size(void) {
  double flat[2], solid[3];
  fetch_point(flat); // warn: buffer-overrun "'flat'"
  fetch_point(solid);
}

static void discard(int count) {
  double scratch[16];
  fetch(scratch, count);
}

void caller_gives_the_count(void) {
  discard(16);
  discard(17); // warn: buffer-overrun
}

static void spread(void *data, int count, MPI_Datatype type) {
  MPI_Bcast(data, count, type, 0, MPI_COMM_WORLD);
}

void wrong_type_explains_the_overrun(void) {
  float box[3] = {0};
  spread(box, 3, MPI_DOUBLE); // warn: buffer-type "'box' holds 'float'"
}
