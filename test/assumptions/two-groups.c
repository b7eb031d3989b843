// Across two groups, rank 0 is not the root that a call names as 0.
// RUN: %check %s

#include <mpi.h>
#include <stddef.h>

void report_to_the_parent(double x) {
  MPI_Comm parent;
  int rank;
  MPI_Comm_get_parent(&parent);
  MPI_Comm_rank(parent, &rank);
  if (rank == 0)
    MPI_Reduce(&x, NULL, 1, MPI_DOUBLE, MPI_SUM, 0, parent);
}

void root_by_its_rank(double *x, double *all, int n, int root, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  if (rank == root)
    // warn+1: signature-mismatch
    MPI_Gather(x, n, MPI_DOUBLE, all, n + 1, MPI_DOUBLE, root, comm);
}
