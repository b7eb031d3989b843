// RUN: %check --default-only %s
#include <mpi.h>
#include <stdlib.h>

struct table {
  int rows;
  int *cells;
};

int followed(struct table *table, MPI_Comm comm) {
  MPI_Bcast(table, sizeof *table, MPI_BYTE, 0, comm); // warn: pointer-member "'cells'"
  return table->cells[0];
}

void used_as_a_buffer(struct table *table, MPI_Comm comm) {
  MPI_Bcast(table, sizeof *table, MPI_BYTE, 0, comm); // warn: pointer-member "then followed"
  MPI_Bcast(table->cells, table->rows, MPI_INT, 0, comm);
}

void replaced_off_the_root(struct table *table, int is_root, MPI_Comm comm) {
  MPI_Bcast(table, sizeof *table, MPI_BYTE, 0, comm);
  if (!is_root)
    table->cells = calloc(table->rows, sizeof(int));
  MPI_Bcast(table->cells, table->rows, MPI_INT, 0, comm);
}

int followed_at_the_root(struct table *table, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Bcast(table, sizeof *table, MPI_BYTE, 0, comm);
  return rank == 0 ? table->cells[0] : 0;
}
