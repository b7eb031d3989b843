// RUN: %check %s
// The extent of a type against the size of its record.
#include <mpi.h>
#include <stddef.h>
#include <stdlib.h>

typedef struct {
  double x, y, z;
} Point;

// 24 bytes, of which the first 12 travel.
typedef struct {
  double mass;
  int id;
  double scratch;
} Tracer;

// 16 bytes, of which 4 are padding.
typedef struct {
  double value;
  int index;
} Sample;

typedef struct __attribute__((packed)) {
  double time;
  char code;
} LogEntry;

typedef struct {
  _Alignas(32) double lane[2];
  int used;
} Batch;

static MPI_Datatype two_blocks(int n, MPI_Aint second_at, MPI_Datatype second) {
  int lengths[] = {n, 1};
  MPI_Aint at[] = {0, second_at};
  MPI_Datatype types[] = {MPI_DOUBLE, second}, type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  return type;
}

static MPI_Datatype resized(MPI_Datatype inner, MPI_Aint extent) {
  MPI_Datatype type;
  MPI_Type_create_resized(inner, 0, extent, &type);
  MPI_Type_commit(&type);
  MPI_Type_free(&inner);
  return type;
}

void count_outgrew_the_record(MPI_Comm comm) {
  Point centre = {0};
  MPI_Datatype type;
  MPI_Type_contiguous(4, MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(&centre, 1, type, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&type);
}

void bytes_of_a_larger_record(MPI_Comm comm) {
  Sample best = {0};
  MPI_Datatype type;
  MPI_Type_contiguous(sizeof(Tracer), MPI_BYTE, &type);
  MPI_Type_commit(&type);
  MPI_Send(&best, 1, type, 1, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&type);
}

void last_member_left_out(MPI_Comm comm) {
  Tracer tracers[10] = {{0}};
  MPI_Datatype type = two_blocks(1, offsetof(Tracer, id), MPI_INT);
  MPI_Send(tracers, 10, type, 1, 0, comm); // warn: extent-mismatch
  MPI_Send(tracers, 10, type, 2, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&type);
}

void first_member_left_out(Tracer *tracers, MPI_Comm comm) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {offsetof(Tracer, id), offsetof(Tracer, scratch)};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE}, type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Recv(tracers, 4, type, 0, 0, comm, MPI_STATUS_IGNORE); // warn: extent-mismatch
  MPI_Type_free(&type);
}

void packed_record_is_not_padded(MPI_File file) {
  LogEntry *entries = calloc(50, sizeof *entries);
  MPI_Datatype type = two_blocks(1, offsetof(LogEntry, code), MPI_CHAR);
  MPI_File_write(file, entries, 50, type, MPI_STATUS_IGNORE); // warn: extent-mismatch
  MPI_Type_free(&type);
  free(entries);
}

void over_aligned_record(Batch *batches, MPI_Comm comm, MPI_Request *request) {
  MPI_Datatype type = two_blocks(2, offsetof(Batch, used), MPI_INT);
  MPI_Irecv(batches, 2, type, 0, 0, comm, request); // warn: extent-mismatch
  MPI_Type_free(&type);
}

void resized_to_the_sum_of_the_members(Sample *samples, MPI_Comm comm) {
  MPI_Datatype type =
      resized(two_blocks(1, offsetof(Sample, index), MPI_INT), sizeof(double) + sizeof(int));
  MPI_Bcast(samples, 8, type, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&type);
}

void resized_to_another_record(Tracer *tracers, MPI_Win win) {
  MPI_Datatype type = resized(two_blocks(1, offsetof(Tracer, id), MPI_INT), sizeof(Batch));
  MPI_Put(tracers, 6, type, 1, 0, 6, type, win); // warn: extent-mismatch
  MPI_Type_free(&type);
}

void resized_but_the_old_handle_is_used(Tracer *tracers, MPI_Comm comm) {
  MPI_Datatype plain = two_blocks(1, offsetof(Tracer, id), MPI_INT), padded;
  MPI_Type_create_resized(plain, 0, sizeof(Tracer), &padded);
  MPI_Type_commit(&padded);
  MPI_Bcast(tracers, 5, plain, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&padded);
  MPI_Type_free(&plain);
}

// The count is 1, but a gather repeats the type for each rank.
void repeated_by_a_gather(Tracer mine, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  Tracer *all = malloc(size * sizeof *all);
  MPI_Datatype type = two_blocks(1, offsetof(Tracer, id), MPI_INT);
  MPI_Allgather(&mine, 1, type, all, 1, type, comm); // warn: extent-mismatch
  MPI_Type_free(&type);
  free(all);
}

#pragma pack(push, 1)
typedef struct {
  double low;
  char pad;
  double high;
} Range;
#pragma pack(pop)

// MPICH gives this type the record's 17 bytes; Open MPI and the standard say 24.
void libraries_disagree(Range *ranges, MPI_Comm comm) {
  MPI_Datatype type = two_blocks(1, offsetof(Range, high), MPI_DOUBLE);
  MPI_Bcast(ranges, 3, type, 0, comm); // strict: extent-mismatch
  MPI_Type_free(&type);
}

// The extent does not matter to a single copy.
void single_copy(Tracer *tracer, MPI_Comm comm) {
  MPI_Datatype type = two_blocks(1, offsetof(Tracer, id), MPI_INT);
  MPI_Bcast(tracer, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// Each element is addressed by C, not by the extent.
void one_at_a_time(Tracer *tracers, int n, MPI_Comm comm) {
  MPI_Datatype type = two_blocks(1, offsetof(Tracer, id), MPI_INT);
  for (int i = 0; i < n; i++)
    MPI_Send(&tracers[i], 1, type, 1, i, comm);
  MPI_Type_free(&type);
}

// MPI pads the extent to the alignment of double, as the compiler does.
void natural_padding(Sample *samples, MPI_Comm comm) {
  MPI_Datatype type = two_blocks(1, offsetof(Sample, index), MPI_INT);
  MPI_Bcast(samples, 8, type, 0, comm);
  MPI_Type_free(&type);
}

// The resize restores the stride.
void resized_packed_record(LogEntry *entries, MPI_Comm comm) {
  MPI_Datatype type = resized(two_blocks(1, offsetof(LogEntry, code), MPI_CHAR), sizeof *entries);
  MPI_Bcast(entries, 50, type, 0, comm);
  MPI_Type_free(&type);
}

// A duplicate keeps the resize.
void duplicate_of_a_resized_type(Batch *batches, MPI_Comm comm) {
  MPI_Datatype type = resized(two_blocks(2, offsetof(Batch, used), MPI_INT), sizeof(Batch)), copy;
  MPI_Type_dup(type, &copy);
  MPI_Bcast(batches, 4, copy, 0, comm);
  MPI_Type_free(&copy);
  MPI_Type_free(&type);
}

// An hvector gives its own stride.
void stride_in_bytes(Tracer *tracers, MPI_Comm comm) {
  MPI_Datatype one = two_blocks(1, offsetof(Tracer, id), MPI_INT), ten;
  MPI_Type_create_hvector(10, 1, sizeof(Tracer), one, &ten);
  MPI_Type_commit(&ten);
  MPI_Send(tracers, 1, ten, 1, 0, comm);
  MPI_Type_free(&ten);
  MPI_Type_free(&one);
}

// One type may cover several whole records.
void triangles(MPI_Comm comm) {
  Point corners[6] = {{0}};
  MPI_Datatype triangle;
  MPI_Type_contiguous(9, MPI_DOUBLE, &triangle);
  MPI_Type_commit(&triangle);
  MPI_Bcast(corners, 2, triangle, 0, comm);
  MPI_Type_free(&triangle);
}

// A stride of two records picks every other one.
void every_other_record(MPI_Comm comm) {
  Sample samples[8] = {{0}};
  MPI_Datatype type = resized(two_blocks(1, offsetof(Sample, index), MPI_INT), 2 * sizeof(Sample));
  MPI_Send(samples, 4, type, 1, 0, comm);
  MPI_Type_free(&type);
}

// The extent comes from the caller.
void unknown_extent(Tracer *tracers, MPI_Aint extent, MPI_Comm comm) {
  MPI_Datatype type = resized(two_blocks(1, offsetof(Tracer, id), MPI_INT), extent);
  MPI_Bcast(tracers, 10, type, 0, comm);
  MPI_Type_free(&type);
}

struct quaternion {
  float part[4];
};
struct samples {
  float part[64];
};

void records_of_one_array(struct quaternion *turns, struct samples *block, int n) {
  MPI_Datatype three;
  MPI_Type_contiguous(3, MPI_FLOAT, &three);
  MPI_Type_commit(&three);
  MPI_Bcast(turns, n, three, 0, MPI_COMM_WORLD); // warn: extent-mismatch
  MPI_Bcast(block->part, n, three, 0, MPI_COMM_WORLD);
  MPI_Type_free(&three);
}

static MPI_Datatype column_of(int rows, int stride) {
  MPI_Datatype type;
  MPI_Type_vector(rows, 1, stride, MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  return type;
}

static void share_and_free(void *first, MPI_Datatype type) {
  MPI_Bcast(first, 1, type, 0, MPI_COMM_WORLD);
  MPI_Type_free(&type);
}

// The array has 8 by 10 cells, and a ghost cell on each side.
void stride_without_ghost_cells(MPI_Comm comm) {
  static double u[10][12];
  MPI_Datatype inner = column_of(8, 10), whole = column_of(8, 12), in_bytes;
  MPI_Type_create_hvector(8, 1, 10 * sizeof(double), MPI_DOUBLE, &in_bytes);
  MPI_Type_commit(&in_bytes);
  MPI_Bcast(&u[1][1], 1, whole, 0, comm);
  MPI_Bcast(&u[1][1], 1, inner, 0, comm); // warn: extent-mismatch "steps 80 bytes, but the rows"
  MPI_Bcast(&u[1][1], 1, in_bytes, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&inner);
  MPI_Type_free(&whole);
  MPI_Type_free(&in_bytes);
}

void stride_that_misses_the_planes(MPI_Comm comm) {
  static double u[6][10][12];
  MPI_Datatype inner = column_of(4, 8 * 12), whole = column_of(4, 10 * 12);
  MPI_Bcast(&u[1][1][1], 1, whole, 0, comm);
  MPI_Bcast(&u[1][1][1], 1, inner, 0, comm); // warn: extent-mismatch "the planes"
  MPI_Type_free(&inner);
  MPI_Type_free(&whole);
}

void transposed_into_the_same_shape(MPI_Comm comm) {
  static double u[6][8];
  MPI_Datatype column, narrow;
  MPI_Type_vector(8, 1, 6, MPI_DOUBLE, &column);
  MPI_Type_create_resized(column, 0, sizeof(double), &narrow);
  MPI_Type_commit(&narrow);
  MPI_Recv(u, 6, narrow, 0, 0, comm, MPI_STATUS_IGNORE);
  MPI_Type_free(&column);
  MPI_Type_free(&narrow);
}

void subarray_without_ghost_cells(MPI_Comm comm) {
  static double u[10][12];
  MPI_Datatype inner, whole;
  MPI_Type_create_subarray(2, (int[]){8, 10}, (int[]){8, 1}, (int[]){0, 0}, MPI_ORDER_C, MPI_DOUBLE, &inner);
  MPI_Type_create_subarray(2, (int[]){10, 12}, (int[]){8, 1}, (int[]){1, 1}, MPI_ORDER_C, MPI_DOUBLE, &whole);
  MPI_Type_commit(&inner);
  MPI_Type_commit(&whole);
  MPI_Bcast(u, 1, whole, 0, comm);
  MPI_Bcast(u, 1, inner, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&inner);
  MPI_Type_free(&whole);
}

void rows_of_a_run_time_length(int nx, int ny, double u[nx + 2][ny + 2], MPI_Comm comm) {
  MPI_Datatype inner = column_of(nx, ny), whole = column_of(nx, ny + 2), diagonal = column_of(nx, ny + 3);
  MPI_Bcast(&u[1][1], 1, whole, 0, comm);
  MPI_Bcast(&u[1][1], 1, diagonal, 0, comm);
  MPI_Bcast(&u[1][1], 1, inner, 0, comm); // warn: extent-mismatch "16 bytes less"
  MPI_Type_free(&inner);
  MPI_Type_free(&whole);
  MPI_Type_free(&diagonal);
}

void rows_of_a_flat_block(int nx, int ny) {
  double *u = calloc((nx + 2) * (ny + 2), sizeof *u);
  share_and_free(u + ny + 3, column_of(nx, ny + 2));
  share_and_free(u + ny + 3, column_of(nx, ny)); // warn: extent-mismatch
  free(u);
}

void number_of_rows_as_their_length(MPI_Comm comm) {
  static double u[7][20];
  MPI_Datatype column = column_of(7, 7);
  MPI_Bcast(&u[0][3], 1, column, 0, comm); // warn: extent-mismatch "steps 56 bytes"
  MPI_Type_free(&column);
}

// Both diagonals, every other row, every other cell, and a stride far from a row.
void strides_that_may_be_meant(MPI_Comm comm) {
  static double u[20][20];
  const int strides[] = {21, 19, 40, 2, 7};
  for (int i = 0; i < 5; i++) {
    MPI_Datatype type = column_of(5, strides[i]);
    MPI_Bcast(u, 1, type, 0, comm);
    MPI_Type_free(&type);
  }
}

void stride_that_also_overruns(MPI_Comm comm) {
  static double u[10][12];
  MPI_Datatype column = column_of(10, 14);
  MPI_Bcast(u, 1, column, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&column);
}
