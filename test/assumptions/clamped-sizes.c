// An allocator's least size is for the runs that have nothing to receive.
// RUN: %check %s

#include <mpi.h>
#include <stdlib.h>

static int *new_integers(int count) {
  return malloc((count < 1 ? 1 : count) * sizeof(int));
}

void receive_the_longest(const int *lengths, int peers, int own, int a, int b,
                         int c) {
  int longest = 0, *inbox = NULL, *x = NULL, *y = NULL, *z = NULL;
  for (int peer = 0; peer < peers; ++peer)
    if (peer != own)
      longest = lengths[peer] > longest ? lengths[peer] : longest;
  if (a)
    x = new_integers(a);
  if (longest)
    inbox = new_integers(2 * longest);
  if (b)
    y = new_integers(b);
  if (c)
    z = new_integers(c);
  for (int peer = 0; peer < peers; ++peer)
    if (peer != own && lengths[peer] > 0)
      MPI_Recv(inbox, 2 * lengths[peer], MPI_INT, peer, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  free(x), free(y), free(z), free(inbox);
}

void receive_into_one(const int *lengths, int peers) {
  int *inbox = new_integers(0);
  for (int peer = 0; peer < peers; ++peer)
    if (lengths[peer] > 0) // warn+1: buffer-overrun
      MPI_Recv(inbox, 2 * lengths[peer], MPI_INT, peer, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  free(inbox);
}
