// A count may take in the next member, unless that has a call of its own.
// RUN: %check %s

#include <mpi.h>

struct Settings {
  double step, end;
  int shape[2], order;
};

void each_by_itself(struct Settings *all, MPI_Comm comm) {
  // note+2: "assuming that the next member is not meant to be moved twice"
  // warn+1: buffer-overrun "into the member 'end'"
  MPI_Bcast(&all->step, 2, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&all->end, 1, MPI_DOUBLE, 0, comm);
}

void past_an_array(struct Settings *all, MPI_Comm comm) {
  MPI_Bcast(&all->order, 1, MPI_INT, 0, comm);
  MPI_Bcast(all->shape, 3, MPI_INT, 0, comm); // warn: buffer-overrun "into the member 'order'"
}

void as_arrays(struct Settings *all, MPI_Comm comm) {
  MPI_Bcast(&all->step, 2, MPI_DOUBLE, 0, comm);
  MPI_Bcast(all->shape, 3, MPI_INT, 0, comm);
}

void one_or_the_other(struct Settings *all, int whole, MPI_Comm comm) {
  if (whole)
    MPI_Bcast(&all->step, 2, MPI_DOUBLE, 0, comm);
  else
    MPI_Bcast(&all->end, 1, MPI_DOUBLE, 0, comm);
}

void to_other_peers(struct Settings *all, MPI_Comm comm) {
  MPI_Send(&all->step, 2, MPI_DOUBLE, 1, 0, comm);
  MPI_Send(&all->end, 1, MPI_DOUBLE, 2, 0, comm);
}

void of_another_record(struct Settings *ours, struct Settings *theirs, MPI_Comm comm) {
  MPI_Bcast(&ours->step, 2, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&theirs->end, 1, MPI_DOUBLE, 0, comm);
}
