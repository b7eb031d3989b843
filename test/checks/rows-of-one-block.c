// A table whose rows a loop cuts from one block, sent from its first element.
// RUN: %check %s

#include <mpi.h>
#include <stdlib.h>

void fill(double **table);
void replace(double **pointer);

static double **by_counter(int rows, int columns) {
  double *cells = malloc(sizeof(double) * rows * columns);
  double **table = malloc(rows * sizeof *table);
  for (int row = 0; row < rows; ++row)
    table[row] = cells + row * columns;
  return table;
}

static double **by_offset(int rows, int columns) {
  double *cells = malloc(sizeof(double) * rows * columns);
  double **table = malloc(rows * sizeof *table);
  long offset = 0;
  for (int row = 0; row < rows; ++row) {
    table[row] = &cells[offset];
    offset += columns;
  }
  return table;
}

void all_cells(int rows, int columns, MPI_Comm comm) {
  double **table = by_counter(rows, columns);
  MPI_Bcast(&table[0][0], rows * columns, MPI_DOUBLE, 0, comm);
}

void one_cell_more(int rows, int columns, MPI_Comm comm) {
  double **table = by_counter(rows, columns);
  MPI_Bcast(&table[0][0], rows * columns + 1, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

void twice_the_cells_after_a_callee(int rows, int columns, MPI_Comm comm) {
  double **table = by_offset(rows, columns);
  fill(table);
  MPI_Bcast(table[0], 2 * rows * columns, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

void rows_behind_a_ghost_cell(int rows, int columns, MPI_Comm comm) {
  double *cells = malloc(sizeof(double) * rows * (columns + 2));
  double **table = malloc(rows * sizeof *table);
  for (int row = 0; row < rows; ++row)
    table[row] = cells + row * (columns + 2) + 1;
  MPI_Bcast(&table[0][-1], rows * (columns + 2), MPI_DOUBLE, 0, comm);
}

void one_pointer_is_no_table(int length, MPI_Comm comm) {
  double **holder = malloc(sizeof *holder);
  *holder = malloc(length * sizeof(double));
  replace(holder);
  MPI_Bcast(*holder, length + 1, MPI_DOUBLE, 0, comm);
}

struct Tensors {
  double **of;
  int molecules;
};

void open_tensors(struct Tensors *all) { all->of = by_offset(all->molecules, 6); }

void in_a_member(struct Tensors *all, MPI_Comm comm) {
  MPI_Bcast(&all->of[0][0], all->molecules * 6, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&all->of[0][0], all->molecules * 6 + 1, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}
