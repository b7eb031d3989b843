// Two branches name each other's rank, and the order and the buffers tell
// which of their calls belong together.
// RUN: %check %s

#include <mpi.h>

void one_more(double *lower, double *upper, const int *lengths, int me,
              int layer, int tag, MPI_Comm comm) {
  if (me == layer)
    MPI_Send(lower, lengths[0] + 1, MPI_DOUBLE, 0, tag, comm);
  if (me == 0)
    MPI_Recv(lower, lengths[0], MPI_DOUBLE, layer, tag, comm, // warn: signature-mismatch
             MPI_STATUS_IGNORE);
  if (me == layer)
    MPI_Send(upper, lengths[1], MPI_DOUBLE, 0, tag, comm);
  if (me == 0)
    MPI_Recv(upper, lengths[1], MPI_DOUBLE, layer, tag, comm,
             MPI_STATUS_IGNORE);
}

void offsets_and_values(int *offsets, int *values, int rows, int me, int layer,
                        int tag, MPI_Comm comm) {
  if (me == layer) {
    MPI_Send(offsets, rows + 1, MPI_INT, 0, tag, comm);
    MPI_Send(values, rows, MPI_INT, 0, tag, comm);
  }
  if (me == 0) {
    MPI_Recv(offsets, rows + 1, MPI_INT, layer, tag, comm, MPI_STATUS_IGNORE);
    MPI_Recv(values, rows, MPI_INT, layer, tag, comm, MPI_STATUS_IGNORE);
  }
}

void room_to_spare(int *values, int rows, int me, int layer, int tag,
                   MPI_Comm comm) {
  if (me == layer)
    MPI_Send(values, rows, MPI_INT, 0, tag, comm);
  if (me == 0)
    MPI_Recv(values, rows + 1, MPI_INT, layer, tag, comm, MPI_STATUS_IGNORE);
}

// The workers keep in a scratch array what the root has by name.
void crossed_buffers(int *a, int *b, int rows, int me, int layer, int tag,
                     MPI_Comm comm) {
  if (me == layer) {
    MPI_Send(a, rows + 1, MPI_INT, 0, tag, comm);
    MPI_Send(b, rows, MPI_INT, 0, tag, comm);
  }
  if (me == 0) {
    MPI_Recv(b, rows + 1, MPI_INT, layer, tag, comm, MPI_STATUS_IGNORE);
    MPI_Recv(a, rows, MPI_INT, layer, tag, comm, MPI_STATUS_IGNORE);
  }
}

void second_type_differs(void *block, int length, int me, int from, int to,
                         MPI_Comm comm) {
  if (me == from) {
    MPI_Send(block, length, MPI_BYTE, to, 4, comm);
    MPI_Send(block, length, MPI_DOUBLE, to, 4, comm);
  }
  if (me == to) {
    MPI_Recv(block, length, MPI_BYTE, from, 4, comm, MPI_STATUS_IGNORE);
    MPI_Recv(block, length, MPI_BYTE, from, 4, comm, MPI_STATUS_IGNORE); // warn: signature-mismatch
  }
}
