// Buffers that have grown, or lengths that have shrunk, since the allocation.
// RUN: %check --default-only %s

#include <mpi.h>
#include <stdlib.h>

struct List {
  int length;
  double *items;
};

void reserve(struct List *list, int length);
void add_ghosts(struct List *list);

void init_list(struct List *list) {
  list->items = malloc(list->length * sizeof *list->items);
}

void receive_one_more(struct List *list, MPI_Comm comm) {
  reserve(list, list->length + 1);
  MPI_Bcast(list->items + list->length, 1, MPI_DOUBLE, 0, comm);
}

void share_first_ghost(struct List *list, MPI_Comm comm) {
  const int owned = list->length;
  add_ghosts(list);
  double *all = malloc(list->length * sizeof *all);
  MPI_Bcast(all + owned, 1, MPI_DOUBLE, 0, comm);
  free(all);
}

void take_the_roots_length(struct List *list, MPI_Comm comm) {
  double *all = malloc(list->length * sizeof *all);
  MPI_Bcast(list, sizeof *list, MPI_BYTE, 0, comm);
  MPI_Bcast(all, list->length + 1, MPI_DOUBLE, 0, comm);
  free(all);
}

int used, capacity, position, limit, wanted;
double *pool, *stack, *scratch, *ghosted;

void init_buffers(void) {
  capacity = used;
  pool = malloc(capacity * sizeof *pool);
}

void keep_first(int count) { used = count; }

void append_to_pool(MPI_Comm comm) {
  MPI_Bcast(pool + used, 1, MPI_DOUBLE, 0, comm);
}

void init_stack(void) { stack = malloc(position * sizeof *stack); }

void push(MPI_Comm comm) {
  MPI_Bcast(&stack[position], 1, MPI_DOUBLE, 0, comm);
  ++position;
}

void init_scratch(void) { scratch = malloc(wanted * sizeof *scratch); }

void use_scratch(MPI_Comm comm) {
  if (2 * wanted <= limit)
    MPI_Bcast(scratch, 2 * wanted, MPI_DOUBLE, 0, comm);
}

int cells;

void allocate_cells(void) { ghosted = malloc(cells * sizeof *ghosted); }

void init_cells(int inner) {
  cells = inner + 2;
  allocate_cells();
  cells = inner;
}

void share_cells(MPI_Comm comm) {
  MPI_Bcast(ghosted, cells + 2, MPI_DOUBLE, 0, comm);
}

int first, last, cursor;
double *strip, *tape;

void init_strips(int length) {
  strip = malloc((last - first + 1) * sizeof *strip);
  cursor = length;
  tape = malloc(cursor * sizeof *tape);
}

void skip_wall(void) { ++first; }
void rewind_tape(void) { cursor = 0; }
void advance_tape(void) { ++cursor; }

void share_strips(MPI_Comm comm) {
  MPI_Bcast(strip, last - first + 2, MPI_DOUBLE, 0, comm);
  MPI_Bcast(tape + cursor, 1, MPI_DOUBLE, 0, comm);
}
