// RUN: %check %s
// A side with a datatype of its own is a finding of its own. The buffers of a
// reduction share one if they are wrong in the same way.
#include <mpi.h>

static void swap(const void *out, MPI_Datatype out_type, void *in,
                 MPI_Datatype in_type, int peer) {
  // note+1: "'swap' calls MPI_Sendrecv here"
  MPI_Sendrecv(out, 4, out_type, peer, 0, in, 4, in_type, peer, 1,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void one_side(long *wide, int *narrow, int peer) {
  swap(wide, MPI_INT, narrow, MPI_INT, peer); // warn: buffer-type "'wide'"
  swap(narrow, MPI_INT, wide, MPI_INT, peer); // warn: buffer-type "'wide'"
}

void both_sides(long *mine, long *theirs, int peer) {
  // warn+2: buffer-type "'mine' holds 'long'"
  // warn+1: buffer-type "'theirs' holds 'long'"
  swap(mine, MPI_INT, theirs, MPI_INT, peer);
}

void both_too_short(int peer) {
  int mine[2] = {0}, theirs[2];
  // warn+2: buffer-overrun "'mine'"
  // warn+1: buffer-overrun "'theirs'"
  swap(mine, MPI_INT, theirs, MPI_INT, peer);
}

void wrong_type_explains_only_its_own_buffer(long *mine, int peer) {
  int theirs[2];
  // warn+2: buffer-type "'mine'"
  // warn+1: buffer-overrun "'theirs'"
  swap(mine, MPI_INT, theirs, MPI_INT, peer);
}

void both_sides_of_mpi_itself(long *mine, long *all, MPI_Comm comm) {
  // warn+2: buffer-type "'mine' holds 'long'"
  // warn+1: buffer-type "'all' holds 'long'"
  MPI_Allgather(mine, 1, MPI_INT, all, 1, MPI_INT, comm);
}

static void sum(const void *part, void *whole, MPI_Datatype type) {
  // note+1: "'sum' calls MPI_Allreduce here"
  MPI_Allreduce(part, whole, 1, type, MPI_SUM, MPI_COMM_WORLD);
}

void reductions(long *mine, long *all, int *count, float *share) {
  sum(mine, all, MPI_LONG);
  sum(mine, all, MPI_INT);   // warn: buffer-type "holds 'long'"
  sum(count, all, MPI_INT);  // warn: buffer-type "'all' holds 'long'"
  sum(mine, count, MPI_INT); // warn: buffer-type "'mine' holds 'long'"
  // warn+2: buffer-type "'mine' holds 'long'"
  // warn+1: buffer-type "'share' holds 'float'"
  sum(mine, share, MPI_INT);
}

void reduction_of_mpi_itself(long *mine, long *all, MPI_Comm comm) {
  MPI_Allreduce(mine, all, 1, MPI_INT, MPI_SUM, comm); // warn: buffer-type
}
