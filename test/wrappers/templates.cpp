// RUN: %check %s
// A template that itself pairs a buffer with a datatype keeps the warning, once
// for each wrong instantiation. One that is given the datatype is a wrapper.
#include <mpi.h>

template <class T> void spread_as_int(T &value) {
  // warn+2: buffer-type "holds 'long'"
  // warn+1: buffer-type "holds 'double'"
  MPI_Bcast(&value, 1, MPI_INT, 0, MPI_COMM_WORLD);
}

void template_decides(long cells, long faces, double volume, int rank) {
  spread_as_int(cells);
  spread_as_int(faces);
  spread_as_int(volume);
  spread_as_int(rank);
}

template <class T> struct Field {
  T *cells;
  void spread(int n) {
    // warn+1: buffer-type "holds 'double'"
    MPI_Bcast(cells, n, MPI_FLOAT, 0, MPI_COMM_WORLD);
  }
};

void member_decides(Field<double> &fine, Field<float> &coarse) {
  fine.spread(4);
  fine.spread(8);
  coarse.spread(4);
}

template <class T> void spread_as(T *data, MPI_Datatype type) {
  MPI_Bcast(data, 1, type, 0, MPI_COMM_WORLD); // note: "calls MPI_Bcast here"
}

void caller_decides(long cells, long faces) {
  spread_as(&cells, MPI_INT); // warn: buffer-type "'&cells' holds 'long'"
  spread_as(&faces, MPI_INT); // warn: buffer-type "'&faces' holds 'long'"
  spread_as(&faces, MPI_LONG);
}

static void transmit(const void *data, MPI_Datatype type) {
  // note+1: "'transmit' calls MPI_Send here"
  MPI_Send(data, 1, type, 1, 0, MPI_COMM_WORLD);
}

template <class T> void send_as_float(const T &value) {
  transmit(&value, MPI_FLOAT); // warn: buffer-type "'&value' holds 'double'"
}

void template_calls_a_wrapper(double fine, float coarse) {
  send_as_float(fine);
  send_as_float(coarse);
}

template <class T> void spread_as_short(T &value) {
  // warn+1: buffer-type "holds 'double'"
  MPI_Bcast(&value, 1, MPI_SHORT, 0, MPI_COMM_WORLD);
}

void one_instantiation_is_silenced(long cells, double volume) {
  spread_as_short(cells); // NOLINT(mpi-datatype-buffer-type)
  spread_as_short(volume);
}

template <class T> void spread_as_char(T &value) {
  // warn+1: buffer-type "holds 'long'"
  MPI_Bcast(&value, 1, MPI_SIGNED_CHAR, 0, MPI_COMM_WORLD);
}

void one_caller_of_an_instantiation_is_silenced(long cells, long faces) {
  spread_as_char(cells); // NOLINT(mpi-datatype-buffer-type)
  spread_as_char(faces);
}
