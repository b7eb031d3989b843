// RUN: %check --default-only %s
// A struct with raw pointers is sent as bytes, and the receiver mends them.
#include <mpi.h>
#include <stdlib.h>

struct mesh {
  int nodes;
  double spacing;
  double *x;
  struct mesh *coarser;
};

// The receiver allocates its own array.
void reallocated(struct mesh *m, int rank, MPI_Comm comm) {
  MPI_Bcast(m, sizeof *m, MPI_BYTE, 0, comm);
  if (rank != 0) {
    m->x = malloc(m->nodes * sizeof *m->x);
    m->coarser = NULL;
  }
  MPI_Bcast(m->x, m->nodes, MPI_DOUBLE, 0, comm);
}

// The pointers are saved and put back.
void restored(struct mesh *m, MPI_Comm comm) {
  struct mesh saved = *m;
  MPI_Recv(m, sizeof(struct mesh), MPI_CHAR, 0, 0, comm, MPI_STATUS_IGNORE);
  m->x = saved.x;
  m->coarser = saved.coarser;
}

// The links are rebuilt for a whole array.
void relinked(struct mesh *levels, int n, MPI_Comm comm) {
  MPI_Datatype bytes;
  MPI_Type_contiguous(sizeof *levels, MPI_BYTE, &bytes);
  MPI_Type_commit(&bytes);
  MPI_Bcast(levels, n, bytes, 0, comm);
  MPI_Type_free(&bytes);
  for (int i = 0; i < n; i++) {
    levels[i].x = NULL;
    levels[i].coarser = i + 1 < n ? &levels[i + 1] : NULL;
  }
}
