// RUN: %check %s
// Overruns and overlaps are default findings only if they happen by the
// standard, in Open MPI and in MPICH. Where these disagree, they are strict.
#include <mpi.h>
#include <stdlib.h>

static MPI_Datatype two(MPI_Datatype first, MPI_Aint at, MPI_Datatype second) {
  int lengths[2] = {1, 1};
  MPI_Aint offsets[2] = {0, at};
  MPI_Datatype types[2] = {first, second}, both;
  MPI_Type_create_struct(2, lengths, offsets, types, &both);
  MPI_Type_commit(&both);
  return both;
}

// Two ints with an extent of 4; in MPICH, of 8.
static MPI_Datatype sticky(void) {
  MPI_Datatype marked;
  MPI_Type_create_resized(MPI_INT, 0, sizeof(int), &marked);
  MPI_Datatype both = two(marked, sizeof(int), MPI_INT);
  MPI_Type_free(&marked);
  return both;
}

void overruns_only_in_mpich(void) {
  int all[5] = {0};
  MPI_Datatype type = sticky();
  MPI_Send(all, 4, type, 0, 0, MPI_COMM_WORLD); // strict: buffer-overrun "in MPICH only"
  MPI_Type_free(&type);
}

void overruns_everywhere(void) {
  int all[4] = {0};
  MPI_Datatype type = sticky();
  MPI_Send(all, 4, type, 0, 0, MPI_COMM_WORLD); // warn: buffer-overrun
  MPI_Type_free(&type);
}

void overruns_except_in_mpich(void) {
  void *all = calloc(4, 17);
  MPI_Datatype type = two(MPI_DOUBLE, 9, MPI_DOUBLE);
  MPI_Send(all, 4, type, 0, 0, MPI_COMM_WORLD); // strict: buffer-overrun "by the standard and in Open MPI only"
  MPI_Type_free(&type);
  free(all);
}

void overruns_in_mpich_too(void) {
  void *all = calloc(1, 4 * 17 - 1);
  MPI_Datatype type = two(MPI_DOUBLE, 9, MPI_DOUBLE);
  MPI_Send(all, 4, type, 0, 0, MPI_COMM_WORLD); // warn: buffer-overrun
  MPI_Type_free(&type);
  free(all);
}

void overlaps_except_in_mpich(void) {
  int all[8];
  MPI_Datatype type = sticky();
  MPI_Recv(all, 4, type, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // strict: overlap "by the standard and in Open MPI only"
  MPI_Type_free(&type);
}

void overlaps_everywhere(void) {
  int all[8];
  MPI_Datatype inner = sticky(), type = two(inner, 4, MPI_INT);
  MPI_Recv(all, 1, type, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // warn: overlap
  MPI_Type_free(&type);
  MPI_Type_free(&inner);
}

// In MPICH the ints lie at 0, 8, 12, 20 and 20.
void overlaps_only_in_mpich(void) {
  int all[8];
  MPI_Datatype marked, twice;
  MPI_Type_create_resized(MPI_INT, 0, sizeof(int), &marked);
  MPI_Datatype once = two(marked, 8, MPI_INT);
  MPI_Type_contiguous(2, once, &twice);
  MPI_Datatype type = two(twice, 20, MPI_INT);
  MPI_Recv(all, 1, type, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // strict: overlap "in MPICH only"
  MPI_Type_free(&type);
  MPI_Type_free(&twice);
  MPI_Type_free(&once);
  MPI_Type_free(&marked);
}

void overruns_the_window_except_in_mpich(void) {
  char base[4 * 17];
  double values[8] = {0};
  MPI_Win window;
  MPI_Win_create(base, sizeof base, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Datatype type = two(MPI_DOUBLE, 9, MPI_DOUBLE);
  MPI_Put(values, 8, MPI_DOUBLE, 0, 0, 4, type, window); // strict: buffer-overrun "by the standard and in Open MPI only"
  MPI_Type_free(&type);
  MPI_Win_free(&window);
}
