// RUN: %check --default-only %s
// Code that is not followed commits only what it is given, or can name.
#include <mpi.h>

void log_progress();
void commit_globals();
int threshold();

struct Forgetful {
  MPI_Datatype row;
  Forgetful(bool verbose);
  void share(double *values);
};
Forgetful::Forgetful(bool verbose) {
  MPI_Type_contiguous(4, MPI_DOUBLE, &row);
  if (verbose)
    log_progress();
}
void Forgetful::share(double *values) {
  MPI_Bcast(values, 1, row, 0, MPI_COMM_WORLD); // warn: uncommitted
}

struct Delegating {
  MPI_Datatype row, column;
  Delegating();
  void commit_elsewhere();
  void build_column();
  void share(double *values);
};
Delegating::Delegating() {
  MPI_Type_contiguous(4, MPI_DOUBLE, &row);
  commit_elsewhere();
}
void Delegating::build_column() {
  MPI_Type_vector(4, 1, 4, MPI_DOUBLE, &column);
  log_progress();
  MPI_Type_commit(&column);
}
void Delegating::share(double *values) {
  MPI_Bcast(values, 1, row, 0, MPI_COMM_WORLD);
  MPI_Bcast(values, 1, column, 0, MPI_COMM_WORLD);
}

MPI_Datatype global_row;
void build_global() {
  MPI_Type_contiguous(4, MPI_DOUBLE, &global_row);
  commit_globals();
}
void share_global(double *values) { MPI_Bcast(values, 1, global_row, 0, MPI_COMM_WORLD); }

void large_or_small(char *bytes, int count) {
  MPI_Datatype unit = MPI_BYTE;
  if (count > threshold())
    MPI_Type_contiguous(1024, MPI_BYTE, &unit);
  MPI_Bcast(bytes, count, unit, 0, MPI_COMM_WORLD); // warn: uncommitted
  if (unit != MPI_BYTE)
    MPI_Type_free(&unit);
}
