// RUN: %check %s
// A call is no less wrong because it does nothing at the edge of a grid.
#include <mpi.h>

struct grid {
  int at_edge, periodic, left, right;
};

void halo(const struct grid *g, const double *out, MPI_Comm comm) {
  double in[5];
  int left = MPI_PROC_NULL;
  if (!g->at_edge || g->periodic)
    left = g->left;
  MPI_Sendrecv(out, 5, MPI_DOUBLE, g->right, 0, in, 6, MPI_DOUBLE, left, 0, comm, MPI_STATUS_IGNORE); // warn: buffer-overrun
}

void placeholder_at_the_edge(const struct grid *g, MPI_Comm comm) {
  double in[5], none;
  const int left = g->at_edge ? MPI_PROC_NULL : g->left;
  MPI_Recv(g->at_edge ? &none : in, 5, MPI_DOUBLE, left, 0, comm, MPI_STATUS_IGNORE);
}
