// RUN: %check --default-only %s
// Buffers, handles and wrappers that are reached through a pointer or a name.
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

struct channel {
  void *samples, *anything;
  MPI_Datatype *faces;
};

void open_channel(struct channel *channel, void *given, int faces) {
  float *samples = calloc(8, sizeof *samples);
  channel->samples = samples;
  channel->anything = given;
  channel->faces = malloc(faces * sizeof(MPI_Datatype));
  for (int face = 0; face < faces; face++) {
    MPI_Type_vector(face + 1, 1, 2, MPI_FLOAT, &channel->faces[face]);
    MPI_Type_commit(&channel->faces[face]);
  }
}

void untyped_members(struct channel *channel, MPI_Comm comm) {
  MPI_Bcast(channel->samples, 2, MPI_DOUBLE, 0, comm); // warn: buffer-type
  MPI_Bcast(channel->samples, 2, MPI_FLOAT, 0, comm);
  MPI_Bcast(channel->anything, 2, MPI_DOUBLE, 0, comm);
}

void allocated_handles(struct channel *channel, int face, float *narrow, double *wide, MPI_Comm comm) {
  MPI_Bcast(narrow, 1, channel->faces[face], 0, comm);
  MPI_Bcast(wide, 1, channel->faces[face], 0, comm); // warn: buffer-type
}

struct cell {
  int *ids;
  double *masses;
};

void chosen_together(struct cell *cell, int wants_ids, MPI_Comm comm) {
  void *buffer = cell->masses;
  MPI_Datatype type = MPI_DOUBLE;
  if (wants_ids) {
    buffer = cell->ids;
    type = MPI_LONG;
  }
  MPI_Bcast(buffer, 1, type, 0, comm); // warn: buffer-type
}

static void eager(void *values, MPI_Datatype type) {
  MPI_Send(values, 1, type, 0, 0, MPI_COMM_WORLD);
}
static void synchronous(void *values, MPI_Datatype type) {
  MPI_Ssend(values, 1, type, 0, 0, MPI_COMM_WORLD);
}

void chosen_wrapper(double *value, int waits) {
  void (*send)(void *, MPI_Datatype) = waits ? synchronous : eager;
  send(value, MPI_DOUBLE);
  send(value, MPI_INT); // warn: buffer-type
}

static void share_named(void *value, const char *name) {
  MPI_Bcast(value, 1, strcmp(name, "int") == 0 ? MPI_INT : MPI_DOUBLE, 0, MPI_COMM_WORLD);
}

void chosen_by_name(double *value) {
  share_named(value, "double");
  share_named(value, "int"); // warn: buffer-type
}
