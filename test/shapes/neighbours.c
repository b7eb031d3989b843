// RUN: %check %s
// A collective of neighbours needs a block for each of them.
#include <mpi.h>

void grid(const int *dims, const int *periods) {
  double out[4][5] = {0}, in[4][5];
  int own = 0, two[2], counts[4] = {5, 5, 5, 5}, starts[4] = {0};
  MPI_Comm cart, copy;
  MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periods, 0, &cart);
  MPI_Neighbor_alltoall(out, 5, MPI_DOUBLE, in, 5, MPI_DOUBLE, cart);
  MPI_Comm_dup(cart, &copy);
  MPI_Neighbor_allgather(&own, 1, MPI_INT, two, 1, MPI_INT, copy); // warn: buffer-overrun "each of 4 neighbours"
  // At an edge, the entries of the missing neighbours do not count.
  MPI_Neighbor_allgatherv(out, 5, MPI_DOUBLE, in, counts, starts, MPI_DOUBLE, cart);
}

void graph(const int *sources, const int *targets, const int *weights) {
  int out[3] = {0}, in[2], counts[2] = {1, 2}, starts[2] = {0, 1};
  MPI_Comm links;
  MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 2, sources, weights, 3, targets, weights, MPI_INFO_NULL, 0, &links);
  MPI_Neighbor_alltoall(out, 1, MPI_INT, in, 1, MPI_INT, links);
  MPI_Neighbor_alltoall(in, 1, MPI_INT, out, 1, MPI_INT, links); // warn: buffer-overrun "each of 3 neighbours"
  MPI_Neighbor_allgatherv(out, 1, MPI_INT, in, counts, starts, MPI_INT, links); // warn: buffer-overrun "neighbour 1"
}

void topology_of_a_caller(MPI_Comm comm) {
  int own = 0, other;
  MPI_Neighbor_allgather(&own, 1, MPI_INT, &other, 1, MPI_INT, comm);
}

void pipeline(int rank, int *previous, int *next, const int *weights) {
  int none, frame[32], sources = rank > 0;
  MPI_Comm links;
  MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, sources, previous, weights, 1, next, weights, MPI_INFO_NULL, 0, &links);
  int out[32] = {0};
  MPI_Neighbor_alltoall(out, 32, MPI_INT, sources ? frame : &none, 32, MPI_INT, links);
}
