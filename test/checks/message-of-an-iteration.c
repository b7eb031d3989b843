// A send and a receive that share the tag of their iteration are each other's.
// RUN: %check --default-only %s
#include <mpi.h>
#include <stdlib.h>

#define NONE MPI_STATUS_IGNORE

struct Grid {
  int me, layer, rows;
  MPI_Comm comm;
};
int owner(int column);
int heir(int column);
void start_timer(struct Grid *grid);

void move_columns(double *from, double *to, int columns, struct Grid *grid) {
  for (int i = 0; i < columns; ++i) {
    int source = owner(i), target = heir(i);
    if (source == grid->me) {
      start_timer(grid);
      MPI_Send(from, grid->rows + 1, MPI_DOUBLE, target, i % 4096, grid->comm);
    } else if (target == grid->me) {
      start_timer(grid);
      MPI_Recv(to, grid->rows, MPI_DOUBLE, source, i % 4096, grid->comm, NONE); // warn: signature-mismatch
    }
  }
}

void collect_panels(float **panels, int *widths, int count, struct Grid *grid) {
  for (int j = 0; j < count; ++j) {
    int length = widths[j + 1] - widths[j];
    if (grid->me == grid->layer)
      MPI_Send(panels[j], length + 1, MPI_FLOAT, 0, j, grid->comm);
    if (grid->me == 0)
      MPI_Recv(panels[j], length, MPI_FLOAT, grid->layer, j, grid->comm, NONE); // warn: signature-mismatch
  }
}

// Each process adds an entry to the list, and so has a length of its own.
void pass_on_lists(long *list, int length, int steps, int before, int after, MPI_Comm comm) {
  for (int step = 0; step < steps; ++step) {
    if (before >= 0)
      MPI_Recv(list, length, MPI_LONG, before, step, comm, NONE);
    list[length] = step;
    if (after >= 0)
      MPI_Send(list, length + 1, MPI_LONG, after, step, comm);
  }
}

void with_ghost_cell(short *from, short *to, int cells, int count, int me, MPI_Comm comm) {
  for (int i = 0; i < count; ++i) {
    int source = owner(i), target = heir(i);
    if (source == me)
      MPI_Send(from, cells + 1, MPI_SHORT, target, i, comm);
    else if (target == me)
      MPI_Recv(to, cells + 2, MPI_SHORT, source, i, comm, NONE);
  }
}

void own_lengths(int *from, int *to, const int *lengths, int count, int me, MPI_Comm comm) {
  for (int i = 0; i < count; ++i) {
    int source = owner(i), target = heir(i);
    if (source == me)
      MPI_Send(from, lengths[target] + 1, MPI_INT, target, i, comm);
    else if (target == me)
      MPI_Recv(to, lengths[source], MPI_INT, source, i, comm, NONE);
  }
}

// The first rank owns a boundary point more than the second.
void fixed_roles(char *from, char *to, int steps, int first, int second, struct Grid *grid) {
  for (int step = 0; step < steps; ++step)
    if (grid->me == first) {
      start_timer(grid);
      MPI_Recv(to, grid->rows - 1, MPI_CHAR, second, step, grid->comm, NONE);
    } else {
      start_timer(grid);
      MPI_Send(from, grid->rows, MPI_CHAR, first, step, grid->comm);
    }
}
