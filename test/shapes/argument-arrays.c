// RUN: %check %s
// The ways in which programs fill a constructor's arrays, each faulty and right.
#include <mpi.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

struct run {
  int steps, interval;
  double dt;
};

void chained_assignment_faulty(MPI_Datatype *out) {
  int lengths[3];
  MPI_Aint at[] = {0, offsetof(struct run, interval), offsetof(struct run, dt)};
  MPI_Datatype types[3];
  lengths[0] = lengths[1] = lengths[2] = 1;
  types[0] = MPI_INT;
  types[1] = types[2] = MPI_DOUBLE;
  MPI_Type_create_struct(3, lengths, at, types, out); // warn: layout-mismatch
}

// The chain covers the two ints.
void chained_assignment_right(MPI_Datatype *out) {
  int lengths[3];
  MPI_Aint at[] = {0, offsetof(struct run, interval), offsetof(struct run, dt)};
  MPI_Datatype types[3];
  lengths[0] = lengths[1] = lengths[2] = 1;
  types[0] = types[1] = MPI_INT;
  types[2] = MPI_DOUBLE;
  MPI_Type_create_struct(3, lengths, at, types, out);
}

#define FIELD(member, type)                                                                        \
  (lengths[n] = 1, at[n] = offsetof(struct run, member), types[n++] = (type))

void running_counter_faulty(MPI_Datatype *out) {
  int n = 0, lengths[16];
  MPI_Aint at[16];
  MPI_Datatype types[16];
  FIELD(steps, MPI_INT);
  FIELD(dt, MPI_FLOAT);
  MPI_Type_create_struct(n, lengths, at, types, out); // warn: layout-mismatch
}

// Only the entries below the counter are read.
void running_counter_right(int with_interval, MPI_Datatype *out) {
  int n = 0, lengths[16];
  MPI_Aint at[16];
  MPI_Datatype types[16];
  FIELD(steps, MPI_INT);
  if (with_interval)
    FIELD(interval, MPI_INT);
  FIELD(dt, MPI_DOUBLE);
  MPI_Type_create_struct(n, lengths, at, types, out);
}

void heap_arrays_faulty(MPI_Comm comm) {
  double matrix[4][4] = {{0}};
  int *lengths = malloc(4 * sizeof *lengths), *at = malloc(4 * sizeof *at);
  MPI_Datatype upper;
  for (int i = 0; i < 4; i++) {
    lengths[i] = 4 - i;
    at[i] = 5 * i + 1;
  }
  MPI_Type_indexed(4, lengths, at, MPI_DOUBLE, &upper);
  free(lengths);
  free(at);
  MPI_Type_commit(&upper);
  MPI_Send(matrix, 1, upper, 1, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&upper);
}

// Each row starts on the diagonal.
void heap_arrays_right(MPI_Comm comm) {
  double matrix[4][4] = {{0}};
  int *lengths = malloc(4 * sizeof *lengths), *at = calloc(4, sizeof *at);
  MPI_Datatype upper;
  for (int i = 0; i < 4; i++) {
    lengths[i] = 4 - i;
    at[i] += 5 * i;
  }
  MPI_Type_indexed(4, lengths, at, MPI_DOUBLE, &upper);
  free(lengths);
  free(at);
  MPI_Type_commit(&upper);
  MPI_Send(matrix, 1, upper, 1, 0, comm);
  MPI_Type_free(&upper);
}

void variable_length_arrays_faulty(MPI_Datatype *out) {
  int n = 2, lengths[n];
  MPI_Aint at[n];
  MPI_Datatype types[n];
  for (int i = 0; i < n; i++) {
    lengths[i] = 1;
    types[i] = MPI_INT;
  }
  at[0] = offsetof(struct run, steps);
  at[1] = offsetof(struct run, dt);
  MPI_Type_create_struct(n, lengths, at, types, out); // warn: layout-mismatch
}

// The copy replaces the default types.
void variable_length_arrays_right(MPI_Datatype *out) {
  const MPI_Datatype wanted[] = {MPI_INT, MPI_DOUBLE};
  int n = 2, lengths[n];
  MPI_Aint at[n];
  MPI_Datatype types[n];
  for (int i = 0; i < n; i++) {
    lengths[i] = 1;
    types[i] = MPI_INT;
  }
  memcpy(types, wanted, sizeof wanted);
  at[0] = offsetof(struct run, steps);
  at[1] = offsetof(struct run, dt);
  MPI_Type_create_struct(n, lengths, at, types, out);
}

void scalars_as_arrays_faulty(MPI_Datatype *out) {
  int length = 3;
  MPI_Aint at = offsetof(struct run, steps);
  MPI_Datatype type = MPI_INT;
  MPI_Type_create_struct(1, &length, &at, &type, out); // warn: layout-mismatch
}

// The record starts with two ints.
void scalars_as_arrays_right(MPI_Datatype *out) {
  int length = 2;
  MPI_Aint at = offsetof(struct run, steps);
  MPI_Datatype type = MPI_INT;
  MPI_Type_create_struct(1, &length, &at, &type, out);
}

void compound_literals_faulty(MPI_Datatype *out) {
  MPI_Type_create_struct(2, (int[]){2, 1}, // warn: layout-mismatch warn: layout-mismatch
                         (MPI_Aint[]){offsetof(struct run, steps), offsetof(struct run, dt)},
                         (MPI_Datatype[]){[1] = MPI_INT, [0] = MPI_DOUBLE}, out);
}

// The designators decide the order.
void compound_literals_right(MPI_Datatype *out) {
  MPI_Type_create_struct(2, (int[]){2, 1},
                         (MPI_Aint[]){offsetof(struct run, steps), offsetof(struct run, dt)},
                         (MPI_Datatype[]){[1] = MPI_DOUBLE, [0] = MPI_INT}, out);
}
