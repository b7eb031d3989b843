// RUN: %check %s -std=c++17
#include <cstddef>
#include <mpi.h>

template <typename T> T global_sum(T value, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, comm); // warn: buffer-type
  return value;
}

// This instantiation is right.
double total_energy(double mine, MPI_Comm comm) { return global_sum(mine, comm); }

int total_atoms(int mine, MPI_Comm comm) {
  return global_sum(mine, comm); // note: "in instantiation"
}

template <int N> void share_coordinates(MPI_Comm comm) {
  double x[N] = {};
  MPI_Bcast(x, 3, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

void two_and_three_dimensions(MPI_Comm comm) {
  share_coordinates<3>(comm);
  share_coordinates<2>(comm); // note: "in instantiation"
}

// One cause gives one warning, however many instantiations share it.
template <typename T> void send_block(const T *block, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype bytes;
  MPI_Type_contiguous(sizeof(T), MPI_BYTE, &bytes);
  MPI_Send(block, 1, bytes, peer, tag, comm); // warn: uncommitted
  MPI_Type_free(&bytes);
}

void send_both(const float *f, const double *d, int peer, int tag, MPI_Comm comm) {
  send_block(f, peer, tag, comm);
  send_block(d, peer, tag + 1, comm);
}

template <typename Index> struct Triple {
  Index row, column;
  double value;

  static MPI_Datatype describe() {
    int lengths[2] = {2, 1};
    MPI_Aint offsets[2] = {offsetof(Triple, row), offsetof(Triple, value)};
    MPI_Datatype types[2] = {MPI_INT, MPI_DOUBLE}, type;
    MPI_Type_create_struct(2, lengths, offsets, types, &type); // warn: layout-mismatch
    return type;
  }
};

// The indices are ints here.
MPI_Datatype small_matrix_entry() { return Triple<int>::describe(); }

MPI_Datatype large_matrix_entry() {
  return Triple<long>::describe(); // note: "in instantiation"
}

// A template that is never instantiated has no types to compare.
template <typename T> void never_used(T *values, MPI_Comm comm) {
  MPI_Bcast(values, 1, MPI_FLOAT, 0, comm);
}

template <typename... Ts> void share_all(MPI_Comm comm, Ts &...values) {
  (MPI_Bcast(&values, sizeof values, MPI_BYTE, 0, comm), ...);
}

// Each argument is sent with its own size.
void share_settings(int &steps, double &dt, MPI_Comm comm) { share_all(comm, steps, dt); }
