// RUN: %check %s
#include <complex.h>
#include <mpi.h>
#include <stdlib.h>

void integer_for_int(MPI_Comm comm) {
  int steps = 0;
  MPI_Bcast(&steps, 1, MPI_INTEGER, 0, comm); // warn: foreign-type
}

double double_precision_for_double(double residual, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, &residual, 1, MPI_DOUBLE_PRECISION, MPI_SUM, comm); // warn: foreign-type
  return residual;
}

#define FIELD_TYPE MPI_REAL

void real_behind_a_macro(int n, int peer, int tag, MPI_Comm comm) {
  float *field = malloc(n * sizeof *field);
  MPI_Recv(field, n, FIELD_TYPE, peer, tag, comm, MPI_STATUS_IGNORE); // warn: foreign-type
  free(field);
}

void character_for_text(MPI_Comm comm) {
  char path[256] = "";
  MPI_Bcast(path, sizeof path, MPI_CHARACTER, 0, comm); // warn: foreign-type
}

void fortran_complex_in_file(MPI_File file) {
  double complex modes[16] = {0};
  MPI_File_write(file, modes, 16, MPI_DOUBLE_COMPLEX, MPI_STATUS_IGNORE); // warn: foreign-type
}

static MPI_Datatype real_of_width(size_t bytes) { return bytes == 4 ? MPI_REAL4 : MPI_REAL8; }

void chosen_by_helper(int peer, int tag, MPI_Comm comm) {
  double box[3] = {1.0, 1.0, 2.0};
  MPI_Send(box, 3, real_of_width(sizeof box[0]), peer, tag, comm); // warn: foreign-type
}

void inside_a_derived_type(MPI_Comm comm) {
  int board[8][8] = {{0}};
  MPI_Datatype column;
  MPI_Type_vector(8, 1, 8, MPI_INTEGER, &column);
  MPI_Type_commit(&column);
  MPI_Bcast(board, 1, column, 0, comm); // warn: foreign-type
  MPI_Type_free(&column);
}

#ifdef MPI_ABI_VERSION
#define MPI_Fint int
#define MPI_Comm_f2c MPI_Comm_fromint
#define MPI_Type_f2c MPI_Type_fromint
#define MPI_Type_c2f MPI_Type_toint
#endif

// Untyped memory may belong to a Fortran caller.
void share_reals_(void *values, const MPI_Fint *n, const MPI_Fint *comm) {
  MPI_Bcast(values, *n, MPI_REAL, 0, MPI_Comm_f2c(*comm));
}

// The datatype is whatever the Fortran caller passed.
void share_any_(double *values, const MPI_Fint *type, const MPI_Fint *comm) {
  MPI_Bcast(values, 1, MPI_Type_f2c(*type), 0, MPI_Comm_f2c(*comm));
}

// A query touches no data.
int width_of_fortran_integer(void) {
  int size;
  MPI_Type_size(MPI_INTEGER, &size);
  return size;
}

// The type is built for Fortran code to use.
void make_row_(const MPI_Fint *n, MPI_Fint *handle) {
  MPI_Datatype row;
  MPI_Type_contiguous(*n, MPI_DOUBLE_PRECISION, &row);
  MPI_Type_commit(&row);
  *handle = MPI_Type_c2f(row);
}

// These types belong to every language.
void shared_types(MPI_Aint *address, MPI_Offset *offset, MPI_Comm comm) {
  MPI_Bcast(address, 1, MPI_AINT, 0, comm);
  MPI_Bcast(offset, 1, MPI_OFFSET, 0, comm);
}

// The Fortran name is only compared with.
void translated_first(int *values, MPI_Datatype type, MPI_Comm comm) {
  if (type == MPI_INTEGER)
    type = MPI_INT;
  MPI_Bcast(values, 1, type, 0, comm);
}

// The program has made sure that the library knows the type.
void probed_first(double complex *modes, MPI_Comm comm) {
  if (MPI_DOUBLE_COMPLEX != MPI_DATATYPE_NULL)
    MPI_Bcast(modes, 4, MPI_DOUBLE_COMPLEX, 0, comm);
}
