// A piece is packed after its length, and unpacked in another function.
// RUN: %check %s
#include <mpi.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

void pack_label(const char *label, double mass, char *to, int size, int *at) {
  int length = strlen(label);
  MPI_Pack(&length, 1, MPI_INT, to, size, at, WORLD);
  MPI_Pack(label, length + 1, MPI_CHAR, to, size, at, WORLD);
  MPI_Pack(&mass, 1, MPI_DOUBLE, to, size, at, WORLD);
}

void unpack_label(char *label, double *mass, char *from, int size, int *at) {
  int n;
  MPI_Unpack(from, size, at, &n, 1, MPI_INT, WORLD);
  MPI_Unpack(from, size, at, label, n, MPI_CHAR, WORLD); // warn: packing "after the same length"
  MPI_Unpack(from, size, at, mass, 1, MPI_DOUBLE, WORLD);
}

void pack_pairs(const float *xy, int n, char *to, int size, int *at) {
  MPI_Pack(&n, 1, MPI_INT, to, size, at, WORLD);
  MPI_Pack(xy, 2 * n, MPI_FLOAT, to, size, at, WORLD);
}

void unpack_pairs(float *xy, char *from, int size, int *at) {
  int n;
  MPI_Unpack(from, size, at, &n, 1, MPI_INT, WORLD);
  MPI_Unpack(from, size, at, xy, 3 * n, MPI_FLOAT, WORLD); // warn: packing
}

void pack_cells(const double *v, int n, char *to, int size, int *at) {
  MPI_Pack(&n, 1, MPI_INT, to, size, at, WORLD);
  MPI_Pack(v, n + 1, MPI_DOUBLE, to, size, at, WORLD);
}

void unpack_cells(double *v, char *from, int size, int *at) {
  int n;
  MPI_Unpack(from, size, at, &n, 1, MPI_INT, WORLD);
  MPI_Unpack(from, size, at, v, n + 1, MPI_DOUBLE, WORLD);
}

// It reads another message, which another program packs.
void unpack_solution(double *v, char *from, int size, int *at) {
  int n;
  MPI_Unpack(from, size, at, &n, 1, MPI_INT, WORLD);
  MPI_Unpack(from, size, at, v, n, MPI_DOUBLE, WORLD);
}

void pack_rows(const int *starts, int n, char *to, int size, int *at) {
  MPI_Pack(&n, 1, MPI_INT, to, size, at, WORLD);
  MPI_Pack(starts, n + 1, MPI_INT, to, size, at, WORLD);
}

void unpack_rows(int *starts, int *last, char *from, int size, int *at) {
  int n;
  MPI_Unpack(from, size, at, &n, 1, MPI_INT, WORLD);
  MPI_Unpack(from, size, at, starts, n, MPI_INT, WORLD);
  MPI_Unpack(from, size, at, last, 1, MPI_INT, WORLD);
}

void pack_fields(const long *both, int n, char *to, int size, int *at) {
  MPI_Pack(&n, 1, MPI_INT, to, size, at, WORLD);
  MPI_Pack(both, 2 * n, MPI_LONG, to, size, at, WORLD);
}

void unpack_fields(long **each, int fields, char *from, int size, int *at) {
  int n;
  MPI_Unpack(from, size, at, &n, 1, MPI_INT, WORLD);
  for (int k = 0; k < fields; k++)
    MPI_Unpack(from, size, at, each[k], n, MPI_LONG, WORLD);
}

// Nothing is read after the terminator that is left over.
void pack_note(const char *note, char *to, int size) {
  int at = 0, length = strlen(note);
  MPI_Pack(&length, 1, MPI_INT, to, size, &at, WORLD);
  MPI_Pack(note, length + 1, MPI_CHAR, to, size, &at, WORLD);
}

void unpack_note(char *note, char *from, int size) {
  int at = 0, n;
  MPI_Unpack(from, size, &at, &n, 1, MPI_INT, WORLD);
  MPI_Unpack(from, size, &at, note, n, MPI_CHAR, WORLD);
}
