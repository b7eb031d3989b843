// RUN: %check %s
// The elements of a buffer against a predefined or homogeneous datatype.
#include <complex.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef float real;
#define MPI_REAL_T MPI_DOUBLE
typedef long long global_index;

struct settings {
  int steps;
  double dt;
  float tolerance;
};

void timing_as_int(double seconds, MPI_Comm comm) {
  MPI_Bcast(&seconds, 1, MPI_INT, 0, comm); // warn: buffer-type
}

void typedef_drifted_from_macro(real *field, int n, int peer, MPI_Comm comm) {
  MPI_Send(field, n, MPI_REAL_T, peer, 0, comm); // warn: buffer-type
}

size_t size_summed_as_int(size_t bytes, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, &bytes, 1, MPI_INT, MPI_SUM, comm); // warn: buffer-type
  return bytes;
}

void same_width_other_kind(int *ids, int n, MPI_Comm comm, MPI_Request *request) {
  MPI_Irecv(ids, n, MPI_FLOAT, MPI_ANY_SOURCE, 3, comm, request); // warn: buffer-type
}

void member_of_a_record(struct settings *s, MPI_Comm comm) {
  MPI_Bcast(&s->steps, 1, MPI_INT, 0, comm);
  MPI_Bcast(&s->dt, 1, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&s->tolerance, 1, MPI_DOUBLE, 0, comm); // warn: buffer-type
}

bool flag_as_int(bool converged, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, &converged, 1, MPI_INT, MPI_LAND, comm); // warn: buffer-type
  return converged;
}

void only_the_result_is_wrong(int local, global_index *offset, MPI_Comm comm) {
  MPI_Exscan(&local, offset, 1, MPI_INT, MPI_SUM, comm); // warn: buffer-type
}

void address_of_pointer(int n, MPI_Comm comm) {
  double *weights = malloc(n * sizeof *weights);
  MPI_Bcast(&weights, n, MPI_DOUBLE, 0, comm); // warn: buffer-type
  free(weights);
}

void table_of_rows(double **matrix, int rows, int cols, MPI_Comm comm) {
  MPI_Send(matrix, rows * cols, MPI_DOUBLE, 1, 0, comm); // warn: buffer-type
}

void cast_to_void_hides_nothing(const short *samples, int n, MPI_Comm comm) {
  const void *payload = samples;
  MPI_Ssend(payload, n, MPI_INT, 1, 0, comm); // warn: buffer-type
}

void column_of_the_wrong_element(MPI_Comm comm) {
  float grid[16][16] = {{0}};
  MPI_Datatype column;
  MPI_Type_vector(16, 1, 16, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  MPI_Send(&grid[0][1], 1, column, 1, 0, comm); // warn: buffer-type
  MPI_Type_free(&column);
}

void variable_gather(const double *mine, int n, float *all, const int *counts, const int *displs,
                     MPI_Comm comm) {
  MPI_Gatherv(mine, n, MPI_DOUBLE, all, counts, displs, MPI_DOUBLE, 0, comm); // warn: buffer-type
}

void type_for_each_peer(double *out, int *in, MPI_Comm pair) {
  int counts[2] = {1, 1}, from[2] = {0, 8}, to[2] = {0, 8};
  MPI_Datatype types[2] = {MPI_DOUBLE, MPI_DOUBLE};
  MPI_Alltoallw(out, counts, from, types, in, counts, to, types, pair); // warn: buffer-type
}

void neighbours(const long *faces, int *ghosts, MPI_Comm cart) {
  MPI_Neighbor_alltoall(faces, 4, MPI_INT, ghosts, 4, MPI_INT, cart); // warn: buffer-type
}

void persistent_send(float *halo, int n, MPI_Comm comm, MPI_Request *request) {
  MPI_Send_init(halo, n, MPI_DOUBLE, 1, 0, comm, request); // warn: buffer-type
}

void one_sided_origin(int *counters, int n, MPI_Win win) {
  MPI_Get(counters, n, MPI_LONG, 0, 0, n, MPI_LONG, win); // warn: buffer-type
}

int fetched_ticket(MPI_Win win) {
  long one = 1;
  int ticket;
  MPI_Fetch_and_op(&one, &ticket, MPI_LONG, 0, 0, MPI_SUM, win); // warn: buffer-type
  MPI_Win_flush(0, win);
  return ticket;
}

void unpacked(char *message, int size, struct settings *s, MPI_Comm comm) {
  int at = 0;
  MPI_Unpack(message, size, &at, &s->steps, 1, MPI_INT, comm);
  MPI_Unpack(message, size, &at, &s->dt, 1, MPI_FLOAT, comm); // warn: buffer-type
}

void checkpoint(MPI_File file, MPI_Offset at, const double *u, int n) {
  MPI_File_write_at_all(file, at, u, n, MPI_FLOAT, MPI_STATUS_IGNORE); // warn: buffer-type
}

void profiling_name(double *elapsed, MPI_Comm comm) {
  PMPI_Bcast(elapsed, 1, MPI_LONG, 0, comm); // warn: buffer-type
}

void complex_of_other_precision(float complex *spectrum, int n, MPI_Comm comm) {
  MPI_Bcast(spectrum, n, MPI_C_DOUBLE_COMPLEX, 0, comm); // warn: buffer-type
}

// Signedness decides the result of a minimum.
void minimum_with_other_sign(unsigned *hash, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, hash, 1, MPI_INT, MPI_MIN, comm); // warn: buffer-type
}

#if MPI_VERSION >= 4
void large_count(const int *keys, MPI_Count n, MPI_Comm comm) {
  MPI_Send_c(keys, n, MPI_INT64_T, 1, 0, comm); // warn(mpi4): buffer-type
}

void persistent_collective(float *norm, MPI_Comm comm, MPI_Request *request) {
  MPI_Bcast_init(norm, 1, MPI_DOUBLE, 0, comm, MPI_INFO_NULL, request); // warn(mpi4): buffer-type
}
#endif

void signedness_alone(unsigned *seed, MPI_Comm comm) {
  MPI_Bcast(seed, 1, MPI_INT, 0, comm); // strict: buffer-type
}

void same_representation(long *cells, MPI_Comm comm) {
  MPI_Bcast(cells, 1, MPI_LONG_LONG, 0, comm); // strict: buffer-type
}

// A typedef is the type that it names.
void typedefs(global_index *ids, int32_t *tags, real *field, int n, MPI_Comm comm) {
  MPI_Bcast(ids, n, MPI_LONG_LONG_INT, 0, comm);
  MPI_Bcast(tags, n, MPI_INT32_T, 0, comm);
  MPI_Bcast(field, n, MPI_FLOAT, 0, comm);
}

// MPI's own integers have datatypes of their own.
void library_integers(MPI_Aint *where, MPI_Offset *length, bool *done, MPI_Comm comm) {
  MPI_Bcast(where, 1, MPI_AINT, 0, comm);
  MPI_Bcast(length, 1, MPI_OFFSET, 0, comm);
  MPI_Bcast(done, 1, MPI_C_BOOL, 0, comm);
}

// MPI_BYTE describes any memory.
void as_bytes(double *u, int n, MPI_Comm comm) {
  MPI_Send(u, n * sizeof *u, MPI_BYTE, 1, 0, comm);
}

// So does MPI_PACKED.
void packed_into_doubles(double *scratch, int bytes, int step, MPI_Comm comm) {
  int at = 0;
  MPI_Pack(&step, 1, MPI_INT, scratch, bytes, &at, comm);
  MPI_Send(scratch, at, MPI_PACKED, 1, 0, comm);
}

// Neither a void pointer nor a datatype of unknown origin tells anything.
void nothing_known(void *data, double *values, MPI_Datatype type, MPI_Comm comm) {
  MPI_Bcast(data, 4, MPI_INT, 0, comm);
  MPI_Bcast(values, 4, type, 0, comm);
}

// These name the data, not the table of rows.
void first_row(double **matrix, int cols, MPI_Comm comm) {
  MPI_Bcast(matrix[0], cols, MPI_DOUBLE, 0, comm);
  MPI_Bcast(*matrix, cols, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&matrix[1][0], cols, MPI_DOUBLE, 0, comm);
}

// The receive arguments are ignored away from the root.
void placeholder_off_the_root(double *mine, double *all, MPI_Comm comm) {
  int rank, unused = 0;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0)
    MPI_Gather(mine, 3, MPI_DOUBLE, all, 3, MPI_DOUBLE, 0, comm);
  else
    MPI_Gather(mine, 3, MPI_DOUBLE, &unused, 3, MPI_DOUBLE, 0, comm);
}

// MPI_IN_PLACE voids the send count and type.
void in_place_voids_the_send_type(double *all, int each, MPI_Comm comm) {
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_INT, all, each, MPI_DOUBLE, comm);
}

// MPI_NO_OP ignores the origin buffer.
void atomic_read(double *value, MPI_Win win) {
  int unused = 0;
  MPI_Get_accumulate(&unused, 1, MPI_DOUBLE, value, 1, MPI_DOUBLE, 0, 0, 1, MPI_DOUBLE, MPI_NO_OP,
                     win);
}

// The cast makes the arithmetic count bytes; the elements are still doubles.
void byte_arithmetic(MPI_Comm comm) {
  double u[8] = {0};
  MPI_Send((char *)u + 2 * sizeof(double), 6, MPI_DOUBLE, 1, 0, comm);
}

// MPI_2INT is two ints.
void pair_in_an_array(int load, int rank, MPI_Comm comm) {
  int mine[2] = {load, rank}, best[2];
  MPI_Allreduce(mine, best, 1, MPI_2INT, MPI_MAXLOC, comm);
}

// In C, wchar_t is a typedef of another integer type.
void wide_text(MPI_Comm comm) {
  wchar_t title[16] = {0};
  MPI_Bcast(title, 16, MPI_WCHAR, 0, comm);
}

void matched_size(int *narrow, double *wide) {
  MPI_Datatype real;
  MPI_Type_match_size(MPI_TYPECLASS_REAL, sizeof(double), &real);
  MPI_Bcast(wide, 1, real, 0, MPI_COMM_WORLD);
  MPI_Bcast(narrow, 1, real, 0, MPI_COMM_WORLD); // warn: buffer-type
}

void string_as_numbers(int step, char *title, int n, MPI_Comm comm) {
  char path[64];
  snprintf(path, sizeof path, "step-%d", step);
  MPI_Bcast(path, 64, MPI_CHAR, 0, comm);
  MPI_Bcast(path, 8, MPI_INT, 0, comm); // warn: buffer-type
  strcpy(title, "untitled");
  MPI_Bcast(title, n, MPI_DOUBLE, 0, comm); // warn: buffer-type
}

void string_as_words_that_cover_it(MPI_Comm comm) {
  char path[64];
  strcpy(path, "input");
  MPI_Bcast(path, sizeof path / sizeof(int), MPI_INT, 0, comm);
}

void string_that_is_also_storage(const int *ids, MPI_Comm comm) {
  char copied[64], cast[64];
  strcpy(copied, "ids");
  strcpy(cast, "ids");
  memcpy(copied, ids, 8 * sizeof *ids);
  *(int *)cast = ids[0];
  MPI_Bcast(copied, 8, MPI_INT, 0, comm);
  MPI_Bcast(cast, 1, MPI_INT, 0, comm);
}

void count_named_for_bytes(void *data, int nbytes, int words, int octabytes, MPI_Comm comm) {
  MPI_Bcast(data, nbytes, MPI_BYTE, 0, comm);
  MPI_Bcast(data, words, MPI_INT, 0, comm);
  MPI_Bcast(data, octabytes, MPI_DOUBLE, 0, comm);
  MPI_Allreduce(MPI_IN_PLACE, data, nbytes, MPI_INT, MPI_SUM, comm);
  MPI_Bcast(data, nbytes / sizeof(int), MPI_INT, 0, comm);
  // note+2: "assuming that the count is in bytes, as its name says"
  // warn+1: buffer-type "number of bytes"
  MPI_Bcast(data, nbytes, MPI_INT, 0, comm);
}

void name_outlives_its_unit(void *data, int nbytes, int *sizes, int num_bytes, MPI_Comm comm) {
  nbytes /= sizeof(int);
  MPI_Bcast(data, nbytes, MPI_INT, 0, comm);
  MPI_Bcast(sizes, num_bytes, MPI_INT, 0, comm);
}
