// RUN: %check --default-only %s
// Faults that other paths or unknown code must not hide, and their right twins.
#include <mpi.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

struct mesh {
  int cells, verbose, is_master;
};
void elsewhere(void);

void null_if_empty(const struct mesh *mesh, double *values, MPI_Comm comm) {
  double *buffer = mesh->cells > 0 ? values : NULL;
  MPI_Send(buffer, mesh->cells, MPI_LONG_LONG, 1, 0, comm); // warn: buffer-type
}

static MPI_Datatype cached_pair(void) {
  static MPI_Datatype pair = MPI_DATATYPE_NULL;
  if (pair == MPI_DATATYPE_NULL)
    MPI_Type_contiguous(2, MPI_DOUBLE, &pair);
  return pair;
}

void cached_without_commit(double *values, MPI_Comm comm) {
  elsewhere();
  MPI_Bcast(values, 1, cached_pair(), 0, comm); // warn: uncommitted
}

// Whichever way the flag goes, the root makes the call.
void wrong_on_both_paths(const struct mesh *mesh, double *own, double *all, MPI_Comm comm) {
  int count = 4;
  if (mesh->verbose)
    count = 2;
  MPI_Gather(own, count, MPI_DOUBLE, all, 8, MPI_DOUBLE, 0, comm); // warn: signature-mismatch
}

void dummy_off_the_root(const struct mesh *mesh, double *own, double *all, MPI_Comm comm) {
  double dummy;
  if (mesh->is_master)
    MPI_Gather(own, 4, MPI_DOUBLE, all, 4, MPI_DOUBLE, 0, comm);
  else
    MPI_Gather(own, 4, MPI_DOUBLE, &dummy, 1, MPI_DOUBLE, 0, comm);
  MPI_Gather(own, 4, MPI_DOUBLE, mesh->is_master ? all : &dummy, 4, MPI_DOUBLE, 0, comm);
}

void length_read_again(const struct mesh *mesh, MPI_Comm comm) {
  float *field = malloc(mesh->cells * sizeof *field);
  elsewhere();
  MPI_Bcast(field, mesh->cells, MPI_FLOAT, 0, comm);
  MPI_Bcast(field, mesh->cells + 1, MPI_FLOAT, 0, comm); // warn: buffer-overrun
}

void length_received(int *length, MPI_Comm comm) {
  char *text = malloc(*length);
  MPI_Bcast(length, 1, MPI_INT, 0, comm);
  MPI_Bcast(text, *length + 1, MPI_CHAR, 0, comm);
}

void counts_in_bytes(int *values, void *any, const char *text, int n, MPI_Comm comm) {
  enum { WORDS = sizeof(struct mesh) * 4 / sizeof(int) };
  MPI_Bcast(values, n * sizeof(int), MPI_INT, 0, comm); // warn: buffer-type "number of bytes"
  MPI_Bcast(values, sizeof *values, MPI_INT, 0, comm); // warn: buffer-type "number of bytes"
  MPI_Bcast(any, n * sizeof(struct mesh), MPI_INT, 0, comm); // warn: buffer-type "number of bytes"
  MPI_Send(text, strlen(text) + 1, MPI_INT, 1, 0, comm); // warn: buffer-type "holds 'char'"
  MPI_Bcast(values, n * sizeof(int), MPI_BYTE, 0, comm);
  MPI_Bcast(values, n * sizeof(struct mesh) * 4 / 4, MPI_BYTE, 0, comm);
  MPI_Bcast(any, 4 * sizeof(struct mesh) / 4, MPI_INT, 0, comm);
  MPI_Bcast(values, 8 * sizeof(long), MPI_INT, 0, comm);
  MPI_Bcast(any, WORDS, MPI_INT, 0, comm);
  MPI_Send(values, strlen(text), MPI_INT, 1, 0, comm);
}

void packed_as_numbers(double *values, char *packed, int room, int n, MPI_Comm comm) {
  int position = 0;
  MPI_Pack(values, n, MPI_DOUBLE, packed, room, &position, comm);
  MPI_Send(packed, position, MPI_PACKED, 1, 0, comm);
  MPI_Send(packed, position, MPI_DOUBLE, 2, 0, comm); // warn: buffer-type "number of bytes"
  MPI_Scatter(packed, n, MPI_PACKED, values, n, MPI_DOUBLE, 0, comm); // warn: signature-mismatch
  MPI_Scatter(packed, n + 1, MPI_PACKED, values, n, MPI_PACKED, 0, comm); // warn: signature-mismatch
  MPI_Scatter(packed, 8 * n, MPI_PACKED, values, n, MPI_DOUBLE, 0, comm);
}

void copies_of_addresses(double *x, double *y, MPI_Datatype *types, MPI_Comm comm) {
  MPI_Aint at[2];
  MPI_Get_address(x, &at[0]);
  MPI_Get_address(y, &at[1]);
  MPI_Type_create_hindexed_block(2, 1, at, MPI_DOUBLE, &types[0]);
  MPI_Type_create_resized(types[0], 0, sizeof(double), &types[1]);
  MPI_Type_commit(&types[0]);
  MPI_Type_commit(&types[1]);
  MPI_Bcast(MPI_BOTTOM, 2, types[0], 0, comm); // warn: absolute-address "separate objects"
  MPI_Bcast(MPI_BOTTOM, 2, types[1], 0, comm);
}

void two_arrays_in_step(MPI_Datatype *types, MPI_Comm comm) {
  double x[8], y[8];
  const MPI_Aint at[2] = {0, (char *)y - (char *)x};
  MPI_Type_create_hindexed_block(2, 1, at, MPI_DOUBLE, &types[0]);
  MPI_Type_create_resized(types[0], 0, sizeof(double), &types[1]);
  MPI_Type_commit(&types[1]);
  MPI_Bcast(x, 8, types[1], 0, comm);
}

void stride_between_ranks(MPI_Datatype *type, MPI_Comm comm) {
  struct sample { int id, unsent; } own, all[2];
  const int counts[2] = {1, 1}, starts[2] = {0, 1};
  const MPI_Aint at = offsetof(struct sample, id);
  MPI_Type_create_hindexed_block(1, 1, &at, MPI_INT, type);
  MPI_Type_commit(type);
  MPI_Allgatherv(&own, 1, *type, all, counts, starts, *type, comm); // warn: extent-mismatch
}

void computed_displacement(MPI_Datatype *type) {
  struct reading { double value; int id; } sample;
  const MPI_Aint at[2] = {offsetof(struct reading, value), (char *)&sample.id - (char *)&sample + 1};
  MPI_Type_create_struct(2, (int[]){1, 1}, at, (MPI_Datatype[]){MPI_DOUBLE, MPI_INT}, type); // warn: layout-mismatch
}

void null_under_a_guard(const struct mesh *mesh, MPI_Comm comm) {
  if (mesh->verbose)
    MPI_Send(NULL, 1, MPI_INT, 0, 0, comm); // warn: invalid-argument
}

// No library leaves this type the size of the record, so each one resizes it.
void resized_if_need_be(MPI_Datatype *type, MPI_Comm comm) {
  struct __attribute__((packed)) range { double low; char unit; double high; char name[15]; } all[2];
  MPI_Aint lower, extent;
  MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, 9}, (MPI_Datatype[]){MPI_DOUBLE, MPI_DOUBLE}, type);
  MPI_Type_get_extent(*type, &lower, &extent);
  if (extent != sizeof *all) {
    MPI_Datatype members = *type;
    MPI_Type_create_resized(members, 0, sizeof *all, type);
    MPI_Type_free(&members);
  }
  MPI_Type_commit(type);
  MPI_Bcast(all, 2, *type, 0, comm);
}

void offset_may_be_negative(int lowest, unsigned extra, MPI_Comm comm) {
  double values[64];
  MPI_Bcast(values, lowest + 100, MPI_DOUBLE, 0, comm);
  MPI_Bcast(values, extra + 100, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

void one_member_twice(MPI_Datatype *type, MPI_Comm comm) {
  struct point { double x, y; } points[4];
  const MPI_Aint at[2] = {offsetof(struct point, x), offsetof(struct point, x)};
  MPI_Type_create_hindexed_block(2, 1, at, MPI_DOUBLE, type);
  MPI_Type_commit(type);
  MPI_Bcast(points, 4, *type, 0, comm); // warn: extent-mismatch // warn: overlap
}

static MPI_Datatype cached_twice_the_same(void) {
  static MPI_Datatype twice = MPI_DATATYPE_NULL;
  if (twice == MPI_DATATYPE_NULL) {
    MPI_Type_create_indexed_block(2, 1, (int[]){0, 0}, MPI_INT, &twice);
    MPI_Type_commit(&twice);
  }
  return twice;
}

void cache_is_no_rank(int *own, int *all, MPI_Comm comm) {
  MPI_Gather(own, 2, MPI_INT, all, 1, cached_twice_the_same(), 0, comm); // warn: overlap
}

void longer_than_the_array(int start, MPI_Comm comm) {
  double values[64];
  MPI_Bcast(&values[start], 64, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&values[start], 65, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

// The other path goes on only because it is not known that the callee exits.
void after_a_fatal_error(const struct mesh *mesh, double *values, MPI_Datatype *type) {
  if (mesh->cells < 0) {
    MPI_Finalize();
    elsewhere();
  }
  MPI_Type_contiguous(2, MPI_DOUBLE, type);
  MPI_Bcast(values, 1, *type, 0, MPI_COMM_WORLD); // warn: uncommitted
}

void root_with_data(float *own, int length, MPI_Comm comm) {
  float *all = calloc(length, sizeof *all);
  if (length > 0)
    MPI_Scatter(all, 1, MPI_INT, own, 1, MPI_FLOAT, 0, comm); // warn: buffer-type
}

// A later call on the same buffer is no alternative to the first.
double inbox[16];
void posted_again(const struct mesh *mesh, MPI_Request *request, MPI_Comm comm) {
  MPI_Irecv(inbox, 17, MPI_DOUBLE, 0, 0, comm, request); // warn: buffer-overrun
  MPI_Wait(request, MPI_STATUS_IGNORE);
  if (mesh->verbose)
    MPI_Irecv(inbox, 16, MPI_DOUBLE, 0, 0, comm, request);
}

// Nor is a send one to a receive.
static void relay(const struct mesh *mesh, void *data, MPI_Comm comm) {
  if (mesh->is_master)
    MPI_Send(data, 1, MPI_DOUBLE, 1, 0, comm);
  else
    MPI_Recv(data, 1, MPI_FLOAT, 0, 0, comm, MPI_STATUS_IGNORE);
}
void relay_one(const struct mesh *mesh, double value, MPI_Comm comm) { relay(mesh, &value, comm); } // warn: buffer-type
