// RUN: %check --default-only %s
// Datatypes that the program chooses as it runs.
#include <mpi.h>
#include <stddef.h>

typedef float real;
typedef long index_t;

MPI_Datatype configured_precision(void);

// The type is freed only on the path that built it.
void predefined_or_derived(double *u, int n, int stride, MPI_Comm comm) {
  MPI_Datatype type = MPI_DOUBLE;
  int count = n;
  if (stride != 1) {
    MPI_Type_vector(n, 1, stride, MPI_DOUBLE, &type);
    MPI_Type_commit(&type);
    count = 1;
  }
  MPI_Send(u, count, type, 1, 0, comm);
  if (type != MPI_DOUBLE)
    MPI_Type_free(&type);
}

// The other branches are dead on this target.
void by_sizeof(real *u, index_t *cells, MPI_Comm comm) {
  MPI_Bcast(u, 4, sizeof(real) == sizeof(double) ? MPI_DOUBLE : MPI_FLOAT, 0, comm);
  if (sizeof *cells == sizeof(int))
    MPI_Bcast(cells, 1, MPI_INT, 0, comm);
  else
    MPI_Bcast(cells, 1, MPI_LONG, 0, comm);
}

// The library picks the type.
void by_match_size(real *u, index_t *cells, MPI_Comm comm) {
  MPI_Datatype real_type, index_type;
  MPI_Type_match_size(MPI_TYPECLASS_REAL, sizeof(real), &real_type);
  MPI_Type_match_size(MPI_TYPECLASS_INTEGER, sizeof(index_t), &index_type);
  MPI_Bcast(u, 4, real_type, 0, comm);
  MPI_Bcast(cells, 1, index_type, 0, comm);
}

// Neither the callee's answer nor the index is known.
void at_run_time(real *u, int kind, MPI_Comm comm) {
  const MPI_Datatype table[] = {MPI_INT, MPI_FLOAT, MPI_DOUBLE};
  MPI_Bcast(u, 4, configured_precision(), 0, comm);
  MPI_Bcast(u, 4, table[kind], 0, comm);
}
