// A call out of sight leaves a stored rank as it is, so two tests of it agree.
// RUN: %check %s

#include <mpi.h>

void pack(int *rows);

struct Writer {
  explicit Writer(MPI_Comm comm) : comm(comm) { MPI_Comm_rank(comm, &me); }
  void collect(int own, int most);
  void collectOneMore(int own, int most);
  void collectByMode(int own, int most);

  MPI_Comm comm;
  int me, mode;
};

void Writer::collect(int own, int most) {
  int *rows = me == 0 ? new int[most] : new int[own];
  pack(rows);
  if (me == 0)
    MPI_Recv(rows, most, MPI_INT, 1, 0, comm, MPI_STATUS_IGNORE);
  else
    MPI_Send(rows, own, MPI_INT, 0, 0, comm);
  delete[] rows;
}

void Writer::collectOneMore(int own, int most) {
  int *rows = me == 0 ? new int[most] : new int[own];
  pack(rows);
  if (me == 0)
    MPI_Recv(rows, most, MPI_INT, 1, 1, comm, MPI_STATUS_IGNORE);
  else
    MPI_Send(rows, own + 1, MPI_INT, 0, 1, comm); // warn: buffer-overrun
  delete[] rows;
}

// The call may have changed any other member.
void Writer::collectByMode(int own, int most) {
  int *rows = mode == 0 ? new int[most] : new int[own];
  pack(rows);
  if (mode != 0)
    MPI_Send(rows, own + 1, MPI_INT, 0, 2, comm);
  delete[] rows;
}

static int myRank;
void sample(int *bins);

void histogram() {
  int bins[33];
  MPI_Comm_rank(MPI_COMM_WORLD, &myRank);
  sample(bins);
  if (myRank == 1)
    MPI_Send(bins, 33, MPI_INT, 0, 5, MPI_COMM_WORLD);
  else if (myRank == 0)
    MPI_Recv(bins, 32, MPI_INT, MPI_ANY_SOURCE, 5, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // warn: signature-mismatch
}
