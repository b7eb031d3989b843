// RUN: %check --default-only %s
// Extents that look wrong and are meant.
#include <mpi.h>
#include <stddef.h>

struct sample {
  double value;
  char flag;
};

// With no extent, one record is sent many times.
void zero_extent(MPI_Comm comm) {
  struct sample fill = {0, 0};
  MPI_Datatype repeated;
  MPI_Type_create_resized(MPI_DOUBLE, 0, 0, &repeated);
  MPI_Type_commit(&repeated);
  MPI_Send(&fill, 100, repeated, 1, 0, comm);
  MPI_Type_free(&repeated);
}

// Columns interleave without sharing a byte.
void smaller_than_the_data(MPI_Comm comm) {
  double a[4][6];
  MPI_Datatype strided, column;
  MPI_Type_vector(4, 1, 6, MPI_DOUBLE, &strided);
  MPI_Type_create_resized(strided, 0, sizeof(double), &column);
  MPI_Type_commit(&column);
  MPI_Recv(a, 6, column, 0, 1, comm, MPI_STATUS_IGNORE);
  MPI_Type_free(&column);
  MPI_Type_free(&strided);
}

// A rank with no data still joins the collective write.
void no_length(MPI_File file) {
  int nothing = 0;
  MPI_Datatype empty;
  MPI_Type_contiguous(0, MPI_DOUBLE, &empty);
  MPI_Type_commit(&empty);
  MPI_File_write_all(file, &nothing, 1, empty, MPI_STATUS_IGNORE);
  MPI_Type_free(&empty);
}

// MPI adds the same tail padding as the compiler.
void no_resize_needed(MPI_Comm comm) {
  struct sample samples[20] = {{0}};
  int lengths[] = {1, 1};
  MPI_Aint at[] = {offsetof(struct sample, value), offsetof(struct sample, flag)};
  MPI_Datatype types[] = {MPI_DOUBLE, MPI_CHAR}, type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(samples, 20, type, 0, comm);
  MPI_Type_free(&type);
}
