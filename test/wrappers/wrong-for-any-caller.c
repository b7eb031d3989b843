// RUN: %check %s
// A function that no caller could use rightly gets one warning, inside it.
#include <mpi.h>

static void spread_ids(long *ids, int count) {
  // warn+1: buffer-type "'ids' holds 'long'"
  MPI_Bcast(ids, count, MPI_INT, 0, MPI_COMM_WORLD);
}

void first_user(long *own, long *ghosts) {
  spread_ids(own, 4);
  spread_ids(ghosts, 2);
}

void second_user(void) {
  long corners[8] = {0};
  spread_ids(corners, 8);
}

static void spread(void *data, int count, MPI_Datatype type) {
  // note+1: "'spread' calls MPI_Bcast here"
  MPI_Bcast(data, count, type, 0, MPI_COMM_WORLD);
}

static void spread_areas(double *areas, int count) {
  spread(areas, count, MPI_FLOAT); // warn: buffer-type "'areas' holds 'double'"
}

void users_of_the_middle(double *top, double *bottom) {
  spread_areas(top, 4);
  spread_areas(bottom, 4);
}

static void spread_box(int root) {
  int box[3] = {0};
  MPI_Bcast(box, 6, MPI_INT, root, MPI_COMM_WORLD); // warn: buffer-overrun
}

void arguments_play_no_part(void) {
  spread_box(0);
  spread_box(1);
}

void never_called(short *levels) {
  MPI_Bcast(levels, 1, MPI_INT, 0, MPI_COMM_WORLD); // warn: buffer-type
}
