// RUN: %check --default-only %s
// Calls that look as if they must match, and do not have to.
#include <mpi.h>
#include <stddef.h>

void receive_header(void);
void send_body(void);

// A flag that is false is not rank 0.
void gather_by_flag(double mine, double *all, int is_root) {
  if (is_root)
    MPI_Gather(&mine, 1, MPI_DOUBLE, all, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  else
    MPI_Gather(&mine, 1, MPI_DOUBLE, NULL, 0, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}

// The root of a child's gather is in the parent's group.
void gather_to_parent(double *mine) {
  MPI_Comm parent;
  MPI_Comm_get_parent(&parent);
  MPI_Gather(mine, 5, MPI_DOUBLE, NULL, 0, MPI_DATATYPE_NULL, 0, parent);
}

// Code out of sight takes the first message and sends the second.
void hidden_messages(int *count, double *values) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) {
    MPI_Send(count, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
    send_body();
  } else if (rank == 1) {
    receive_header();
    MPI_Recv(values, 4, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
}

// The root calls another function, so its side is left empty here.
void workers_half(double *values, int count, int root, MPI_Comm comm) {
  int unused;
  MPI_Gather(&count, 1, MPI_INT, NULL, 0, MPI_INT, root, comm);
  MPI_Gatherv(values, count, MPI_DOUBLE, NULL, NULL, NULL, MPI_INT, root, comm);
  MPI_Scatter(&unused, 0, MPI_INT, &count, 1, MPI_INT, root, comm);
}

// Any number of an empty type matches none of another.
void exchange_nothing(int *out, int *in, const int *ones, const int *zeros) {
  MPI_Datatype empty;
  MPI_Type_contiguous(0, MPI_INT, &empty);
  MPI_Type_commit(&empty);
  MPI_Alltoallv(out, ones, zeros, empty, in, zeros, zeros, MPI_INT,
                MPI_COMM_WORLD);
  MPI_Type_free(&empty);
}
