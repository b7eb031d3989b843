// RUN: %check %s
#include <limits.h>
#include <mpi.h>
#include <stddef.h>
#include <stdint.h>

void byte_count_cast_to_int(double *field, MPI_Comm comm) {
  const size_t cells = (size_t)1 << 28;
  MPI_Bcast(field, (int)(cells * sizeof(double)), MPI_BYTE, 0, comm); // warn: count-overflow
}

void long_converted_silently(const char *genome, int peer, int tag, MPI_Comm comm) {
  long bases = 3100000000L;
  MPI_Send(genome, bases, MPI_CHAR, peer, tag, comm); // warn: count-overflow
}

void wraps_to_a_small_positive_count(MPI_File file, const float *volume) {
  uint64_t voxels = (UINT64_C(1) << 32) + 4096;
  int count = (int)voxels;
  MPI_File_write_all(file, volume, count, MPI_FLOAT, MPI_STATUS_IGNORE); // warn: count-overflow
}

void product_of_ints(float *density, MPI_Comm comm) {
  int nx = 2048, ny = 2048, nz = 512;
  MPI_Allreduce(MPI_IN_PLACE, density, nx * ny * nz, MPI_FLOAT, MPI_SUM, comm); // warn: count-overflow
}

static void broadcast_bytes(void *data, size_t size, MPI_Comm comm) {
  MPI_Bcast(data, (int)size, MPI_BYTE, 0, comm);
}

void narrowed_inside_wrapper(void *table, MPI_Comm comm) {
  broadcast_bytes(table, 1024, comm);
  broadcast_bytes(table, (size_t)3 << 30, comm); // warn: count-overflow
}

void constructor_count(MPI_Datatype *matrix) {
  size_t order = 50000;
  MPI_Type_contiguous(order * order, MPI_DOUBLE, matrix); // warn: count-overflow
}

void indexed_displacement(MPI_Datatype *ends) {
  long long order = 60000;
  int lengths[2] = {1, 1};
  int starts[2] = {0, (int)(order * order - 1)};
  MPI_Type_indexed(2, lengths, starts, MPI_DOUBLE, ends); // warn: count-overflow
}

// The largest int is still a valid count.
void largest_count(char *text, MPI_Comm comm) {
  size_t n = INT_MAX;
  MPI_Bcast(text, (int)n, MPI_CHAR, 0, comm);
}

// Only the count must fit in an int, not the number of bytes.
void more_than_two_gigabytes(double *field, MPI_Comm comm) {
  MPI_Bcast(field, 1 << 29, MPI_DOUBLE, 0, comm);
}

// The size is not known.
void size_from_caller(double *field, size_t n, MPI_Comm comm) {
  MPI_Bcast(field, (int)(n * sizeof(double)), MPI_BYTE, 0, comm);
}

// Every piece fits.
void sent_in_pieces(char *data, MPI_Comm comm) {
  size_t left = (size_t)5 << 30;
  while (left > 0) {
    int piece = left > INT_MAX ? INT_MAX : (int)left;
    MPI_Bcast(data, piece, MPI_BYTE, 0, comm);
    data += piece;
    left -= piece;
  }
}

// The division happens before the conversion.
void counted_in_planes(float *density, MPI_Comm comm) {
  size_t cells = (size_t)2048 * 2048 * 2048, per_plane = 2048 * 2048;
  MPI_Datatype plane;
  MPI_Type_contiguous((int)per_plane, MPI_FLOAT, &plane);
  MPI_Type_commit(&plane);
  MPI_Bcast(density, (int)(cells / per_plane), plane, 0, comm);
  MPI_Type_free(&plane);
}

// A byte stride is an MPI_Aint.
void wide_stride(MPI_Datatype *pillar) {
  MPI_Type_create_hvector(4, 1, (MPI_Aint)3 << 30, MPI_DOUBLE, pillar);
}

#if MPI_VERSION >= 4
// The large-count form takes an MPI_Count.
void large_count_form(char *genome, MPI_Comm comm) {
  MPI_Bcast_c(genome, 3100000000L, MPI_CHAR, 0, comm);
}
#endif

void file_offsets(MPI_File file, int rows, int columns) {
  int side = 1 << 15, width = 8;
  MPI_File_seek(file, side * side * width, MPI_SEEK_SET); // warn: count-overflow "widen the first factor"
  MPI_File_seek(file, (MPI_Offset)side * side * width, MPI_SEEK_SET);
  MPI_File_seek(file, rows * columns * width, MPI_SEEK_SET); // strict: count-overflow "32 bits"
  MPI_File_seek(file, (MPI_Offset)rows * columns * width, MPI_SEEK_SET);
}

void product_kept_in_an_int(MPI_File file, int rows, int columns) {
  const int narrow = (size_t)rows * columns * sizeof(double);
  const MPI_Offset wide = (size_t)rows * columns * sizeof(double);
  MPI_File_seek(file, narrow, MPI_SEEK_SET); // strict: count-overflow "compute it in 64 bits"
  MPI_File_seek(file, wide, MPI_SEEK_SET);
}
