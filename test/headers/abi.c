// RUN: %check %s -I%root/test/idioms/Inputs/abi
// The standard ABI of MPI 5, and the routines that are newer than MPI 4.0.
#include <mpi.h>

#ifndef ABI_STYLE_MPI_H
#error "another mpi.h was found first"
#endif

void handles_are_casts(double *x, int *n, MPI_Comm comm) {
  MPI_Bcast(x, 1, MPI_DOUBLE, 0, comm);
  MPI_Bcast(x, 1, MPI_FLOAT, 0, comm);                       // warn: buffer-type
  MPI_Bcast_c(n, 1, MPI_LONG_LONG_INT, 0, comm);             // warn: buffer-type
  MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INT, MPI_SUM, comm); // warn: buffer-type
}

void null_handle(double *x, MPI_Comm comm) {
  MPI_Bcast(x, 1, MPI_DATATYPE_NULL, 0, comm); // warn: invalid-handle
}

void new_predefined_type(int *flags, MPI_Comm comm) {
  MPI_Bcast(flags, 1, MPI_LOGICAL16, 0, comm); // warn: buffer-type
}

// Nothing is known of a library's own types.
void extension(short *halves, MPI_Comm comm) { MPI_Bcast(halves, 4, MPIX_BFLOAT16, 0, comm); }

// The last element of the block is the 10th in C's order, and the 19th in Fortran's.
void orders_are_enumerators(MPI_Comm comm) {
  double part[10] = {0};
  const int sizes[] = {2, 10}, counts[] = {1, 3}, starts[] = {0, 7};
  MPI_Datatype row, column;
  MPI_Type_create_subarray(2, sizes, counts, starts, MPI_ORDER_C, MPI_DOUBLE, &row);
  MPI_Type_create_subarray(2, sizes, counts, starts, MPI_ORDER_FORTRAN, MPI_DOUBLE, &column);
  MPI_Type_commit(&row);
  MPI_Type_commit(&column);
  MPI_Bcast(part, 1, row, 0, comm);
  MPI_Bcast(part, 1, column, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&row);
  MPI_Type_free(&column);
}

// The pair is predefined, so it needs neither a commit nor a free.
void chosen_pair(MPI_Comm comm) {
  struct {
    double value;
    long long index;
  } best = {0};
  MPI_Datatype pair;
  MPI_Type_get_value_index(MPI_DOUBLE, MPI_LONG_LONG, &pair);
  MPI_Allreduce(MPI_IN_PLACE, &best, 1, pair, MPI_MINLOC, comm);
}

// The handle lives on in the integer.
int row_for_another_language(int n) {
  MPI_Datatype row;
  MPI_Type_contiguous(n, MPI_DOUBLE, &row);
  MPI_Type_commit(&row);
  return MPI_Type_toint(row);
}

void from_another_language(double *x, int type, MPI_Comm comm) {
  MPI_Bcast(x, 1, MPI_Type_fromint(type), 0, comm);
}

void old_names(MPI_Datatype type, MPI_Aint *extent, MPI_Count *size) {
  MPI_Type_extent(type, extent); // warn: removed-api
  MPI_Type_size_x(type, size);   // strict: deprecated-api
}
