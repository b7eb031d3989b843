// RUN: %check --default-only %s
// One condition guards the constructor and the free, although the analysis
// cannot tell that its two tests agree.
#include <mpi.h>

extern int periodic;
void compute(double *field);

void global_flag(double *field) {
  MPI_Datatype column;
  if (periodic)
    MPI_Type_vector(4, 1, 4, MPI_DOUBLE, &column);
  compute(field);
  if (periodic)
    MPI_Type_free(&column);
}

void real_number(double beta) {
  MPI_Datatype column;
  if (beta != 0.0)
    MPI_Type_vector(4, 1, 4, MPI_DOUBLE, &column);
  if (beta != 0.0)
    MPI_Type_free(&column);
}

static void release(MPI_Datatype *type) { MPI_Type_free(type); }

void freed_by_attribute(void) {
  __attribute__((cleanup(release))) MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_INT, &pair);
}
