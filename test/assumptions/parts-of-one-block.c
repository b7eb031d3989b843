// Pointers that are cut from one block each have room up to its end.
// RUN: %check %s

#include <mpi.h>
#include <stdlib.h>

static int ranks, particles;
static int *counts, *offsets, *starts;
static double *weights, *checksum;

void set_up(void) {
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  counts = malloc(3 * ranks * sizeof(int));
  offsets = counts + ranks;
  starts = offsets + ranks;
}

void each_part(MPI_Comm comm) {
  MPI_Bcast(counts, ranks, MPI_INT, 0, comm);
  MPI_Bcast(offsets, ranks, MPI_INT, 0, comm);
  MPI_Bcast(starts, ranks, MPI_INT, 0, comm);
}

void all_parts_at_once(MPI_Comm comm) { MPI_Bcast(counts, 3 * ranks, MPI_INT, 0, comm); }

void into_the_next_part(MPI_Comm comm) { MPI_Bcast(offsets, ranks + 1, MPI_INT, 0, comm); }

void past_the_last_part(MPI_Comm comm) {
  MPI_Bcast(starts, ranks + 1, MPI_INT, 0, comm); // warn: buffer-overrun
}

void set_up_weights(int n) {
  particles = n;
  weights = malloc((particles + 1) * sizeof(double));
  checksum = weights + particles;
}

void with_the_trailer(MPI_Comm comm) { MPI_Bcast(weights, particles + 1, MPI_DOUBLE, 0, comm); }
