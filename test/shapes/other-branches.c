// Faults that stand, and some that do not, although another branch is right.
// RUN: %check --default-only %s

#include <mpi.h>
#include <stdlib.h>

int has_work(void);
int is_done(void);
int dimensions;
double outbox[8], position[2];

void global_array(MPI_Comm comm) {
  while (!is_done())
    if (has_work())
      MPI_Send(outbox, 9, MPI_DOUBLE, 1, 0, comm); // warn: buffer-overrun
  if (has_work())
    MPI_Send(outbox, 8, MPI_DOUBLE, 1, 0, comm);
}

void dead_in_this_build(MPI_Comm comm) {
  if (dimensions == 3)
    MPI_Bcast(position, 3, MPI_DOUBLE, 0, comm);
  else
    MPI_Bcast(position, 2, MPI_DOUBLE, 0, comm);
}

void never_committed(char *bytes, int each, MPI_Comm comm) {
  MPI_Datatype entry = MPI_BYTE;
  const int is_large = has_work();
  if (is_large)
    MPI_Type_contiguous(each, MPI_BYTE, &entry);
  if (!is_done())
    MPI_Bcast(bytes, 1, entry, 0, comm); // warn: uncommitted
  if (is_large)
    MPI_Type_free(&entry);
}

void committed_in_a_loop(double *cells, MPI_Comm comm) {
  MPI_Datatype faces[2];
  const int count = dimensions;
  MPI_Type_contiguous(3, MPI_DOUBLE, &faces[0]);
  MPI_Type_contiguous(4, MPI_DOUBLE, &faces[1]);
  for (int face = 0; face < count; ++face)
    MPI_Type_commit(&faces[face]);
  if (count > 1)
    MPI_Bcast(cells, 1, faces[1], 0, comm);
  MPI_Type_free(&faces[0]);
  MPI_Type_free(&faces[1]);
}

int own_rank(void);

static void deal(int root, int ranks, MPI_Comm comm) {
  int share;
  if (own_rank() == root) {
    int *shares = calloc(ranks, sizeof *shares);
    if (has_work()) // warn+1: signature-mismatch
      MPI_Scatter(shares, 2, MPI_INT, &share, 1, MPI_INT, root, comm);
    free(shares);
  }
}

void deal_from_the_first(int ranks, MPI_Comm comm) { deal(0, ranks, comm); }

static void gather_any(void *mine, void *all, int each, MPI_Datatype type,
                       MPI_Comm comm) {
  MPI_Gather(mine, each, type, all, each, type, 0, comm);
  // warn+1: signature-mismatch
  MPI_Gather(mine, each, type, all, 2 * each, type, 0, comm);
}

void gather_if_busy(void *mine, void *all, int each, MPI_Datatype type) {
  if (has_work())
    gather_any(mine, all, each, type, MPI_COMM_WORLD);
}

void workers_branch(double *mine, double *all, int each, MPI_Comm comm) {
  if (own_rank())
    MPI_Gather(mine, 2 * each, MPI_DOUBLE, all, each, MPI_DOUBLE, 0, comm);
}

void workers_half(double *mine, int each, MPI_Comm comm) {
  double unused;
  if (has_work())
    MPI_Gather(mine, each + 2, MPI_DOUBLE, &unused, each, MPI_DOUBLE, 0, comm);
}

int stored_length;

void count_read_twice(double *mine, double *all, MPI_Comm comm) {
  const int sent = stored_length + 1;
  has_work();
  // warn+1: signature-mismatch
  MPI_Allgather(mine, sent, MPI_DOUBLE, all, stored_length, MPI_DOUBLE, comm);
}

void packed_bytes(char *buffer, int size, int value, MPI_Comm comm) {
  int packed = 0;
  for (int left = value; left > 0; --left)
    MPI_Pack(&value, 1, MPI_INT, buffer, size, &packed, comm);
  MPI_Bcast(buffer, packed, MPI_PACKED, 0, comm);
  MPI_Bcast(buffer, size, MPI_INT, 0, comm); // warn: buffer-type
}
