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

// A side without a peer has no count to judge, whatever that is.
void only_from_those_with_data(int *out, int *in, const int *counts, int me,
                               int ranks, MPI_Comm comm) {
  for (int offset = 1; offset < ranks; ++offset) {
    int left = offset <= me ? me - offset : ranks + me - offset;
    int to = counts[me] > 0 ? (me + offset) % ranks : MPI_PROC_NULL;
    int from = counts[left] > 0 ? left : MPI_PROC_NULL;
    MPI_Sendrecv(out, counts[me], MPI_INT, to, 0, in, counts[left], MPI_SHORT, // warn: buffer-type
                 from, 0, comm, MPI_STATUS_IGNORE);
  }
}
