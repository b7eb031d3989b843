// RUN: %check %s
// A caller may leave the buffer for a function that takes no argument.
#include <mpi.h>

static void *pending;

static void post(void *data) { pending = data; }

static void flush(void) {
  MPI_Send(pending, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
}

void posted(int count, double time, double step) {
  post(&count);
  flush();
  post(&time);
  flush(); // warn: buffer-type "'double'"
  pending = &step;
  flush(); // warn: buffer-type "'double'"
}

// The name of a typed pointer says what it leads to, whoever sets it.
static double *times;

static void send_times(void) {
  MPI_Send(times, 1, MPI_INT, 1, 0, MPI_COMM_WORLD); // warn: buffer-type
}

void typed(double *first, double *second) {
  times = first;
  send_times();
  times = second;
  send_times();
}
