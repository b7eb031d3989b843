// RUN: %check %s -std=c++17
#include <mpi.h>

void captured_buffer(MPI_Comm comm) {
  long total = 0;
  auto reduce = [&] {
    MPI_Allreduce(MPI_IN_PLACE, &total, 1, MPI_INT, MPI_SUM, comm); // warn: buffer-type
  };
  reduce();
}

void generic_lambda(double dt, int steps, MPI_Comm comm) {
  auto share = [comm](auto &value) {
    MPI_Bcast(&value, 1, MPI_INT, 0, comm); // warn: buffer-type
  };
  share(steps);
  share(dt);
}

// A capture by reference sees the type that is built later.
void handle_captured_by_reference(double *xyz, MPI_Comm comm) {
  MPI_Datatype point = MPI_DATATYPE_NULL;
  auto share = [&] { MPI_Bcast(xyz, 1, point, 0, comm); };
  MPI_Type_contiguous(3, MPI_DOUBLE, &point);
  MPI_Type_commit(&point);
  share();
  MPI_Type_free(&point);
}

void handle_captured_by_value(double *xyz, MPI_Comm comm) {
  MPI_Datatype point = MPI_DATATYPE_NULL;
  auto share = [=] { MPI_Bcast(xyz, 1, point, 0, comm); }; // warn: invalid-handle
  MPI_Type_contiguous(3, MPI_DOUBLE, &point);
  MPI_Type_commit(&point);
  share();
  MPI_Type_free(&point);
}

template <typename F> struct ScopeExit {
  F action;
  ~ScopeExit() { action(); }
};
template <typename F> ScopeExit(F) -> ScopeExit<F>;

// The guard frees the type after its last use.
void freed_by_scope_guard(int *cells, MPI_Comm comm) {
  MPI_Datatype row;
  MPI_Type_contiguous(4, MPI_INT, &row);
  ScopeExit guard{[&] { MPI_Type_free(&row); }};
  MPI_Type_commit(&row);
  MPI_Bcast(cells, 1, row, 0, comm);
}

static void build_row(int n, MPI_Datatype &row) {
  MPI_Type_contiguous(n, MPI_FLOAT, &row);
  MPI_Type_commit(&row);
}

// The helper sets the caller's handle.
void handle_set_through_reference(MPI_Comm comm) {
  float row[6] = {};
  MPI_Datatype type;
  build_row(6, type);
  MPI_Bcast(row, 1, type, 0, comm);
  MPI_Type_free(&type);
}

void reference_keeps_array_length(float (&row)[6], MPI_Comm comm) {
  MPI_Bcast(row, 8, MPI_FLOAT, 0, comm); // warn: buffer-overrun
}

void freed_through_alias(float *row, MPI_Comm comm) {
  MPI_Datatype type;
  build_row(6, type);
  MPI_Datatype &alias = type;
  MPI_Type_free(&alias);
  MPI_Bcast(row, 1, type, 0, comm); // warn: invalid-handle
}

void reference_to_pointer(double *&values, MPI_Comm comm) {
  MPI_Bcast(&values, 1, MPI_DOUBLE, 0, comm); // warn: buffer-type
}

// The reference may name the first of many elements.
void reference_to_first_element(double &first, MPI_Comm comm) {
  MPI_Bcast(&first, 16, MPI_DOUBLE, 0, comm);
}
