// Struct types with an unknown number of blocks.
// RUN: %check --default-only %s

#include <mpi.h>
#include <stdlib.h>

#define ARRAYS(n)                                                              \
  int *lengths = malloc((n) * sizeof *lengths);                                \
  MPI_Aint *addresses = malloc((n) * sizeof *addresses);                       \
  MPI_Datatype *types = malloc((n) * sizeof *types), all

#define BUILD(n)                                                               \
  MPI_Type_create_struct(n, lengths, addresses, types, &all);                  \
  MPI_Type_commit(&all)

struct Node {
  double weight;
  struct Node *next;
};

void right_rows(int n, int width, double **rows, MPI_Comm comm) {
  ARRAYS(n + 1);
  for (int i = 0; i < n; ++i) {
    rows[i] = malloc(width * sizeof **rows);
    lengths[i] = width;
    types[i] = MPI_DOUBLE;
    MPI_Get_address(rows[i], &addresses[i]);
  }
  BUILD(n);
  MPI_Bcast(MPI_BOTTOM, 1, all, 0, comm);
  MPI_Type_free(&all);
}

void long_rows(int n, int width, double **rows, MPI_Comm comm) {
  ARRAYS(n + 1);
  for (int i = 0; i < n; ++i) {
    rows[i] = malloc(width * sizeof **rows);
    lengths[i] = width + 1;
    types[i] = MPI_DOUBLE;
    MPI_Get_address(rows[i], &addresses[i]);
  }
  BUILD(n);
  MPI_Bcast(MPI_BOTTOM, 1, all, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&all);
}

void list_as_floats(int n, struct Node *node, MPI_Comm comm) {
  ARRAYS(n + 1);
  for (int i = 0; i < n; ++i, node = node->next) {
    lengths[i] = 1;
    types[i] = MPI_FLOAT;
    MPI_Get_address(&node->weight, &addresses[i]);
  }
  BUILD(n);
  MPI_Bcast(MPI_BOTTOM, 1, all, 0, comm); // warn: buffer-type
  MPI_Type_free(&all);
}

void long_last_block(int n, MPI_Comm comm) {
  ARRAYS(n + 1);
  int *counts = calloc(n, sizeof *counts);
  for (int i = 0; i < n; ++i) {
    lengths[i] = 1;
    types[i] = MPI_INT;
    MPI_Get_address(&counts[i], &addresses[i]);
  }
  lengths[n] = n + 1;
  types[n] = MPI_INT;
  MPI_Get_address(counts, &addresses[n]);
  BUILD(n + 1);
  MPI_Bcast(MPI_BOTTOM, 1, all, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&all);
}

void mended_by_a_later_loop(int n, struct Node *node, MPI_Comm comm) {
  ARRAYS(n + 1);
  for (int i = 0; i < n; ++i, node = node->next) {
    lengths[i] = 1;
    types[i] = MPI_FLOAT;
    MPI_Get_address(&node->weight, &addresses[i]);
  }
  for (int i = 0; i < n; ++i)
    types[i] = MPI_DOUBLE;
  BUILD(n);
  MPI_Bcast(MPI_BOTTOM, 1, all, 0, comm);
  MPI_Type_free(&all);
}

void chosen_for_each(int n, const int *is_id, int *ids, double *weights, MPI_Comm comm) {
  ARRAYS(n + 1);
  for (int i = 0; i < n; ++i) {
    lengths[i] = 1;
    types[i] = MPI_DOUBLE;
    if (is_id[i])
      types[i] = MPI_INT;
    MPI_Get_address(is_id[i] ? (void *)&ids[i] : &weights[i], &addresses[i]);
  }
  BUILD(n);
  MPI_Bcast(MPI_BOTTOM, 1, all, 0, comm);
  MPI_Type_free(&all);
}

void moved_by_a_later_loop(int n, struct Node *nodes, MPI_Comm comm) {
  ARRAYS(n);
  for (int i = 0; i < n; ++i) {
    lengths[i] = 1;
    types[i] = MPI_DOUBLE;
    MPI_Get_address(&nodes[i].next, &addresses[i]);
  }
  for (int i = 0; i < n; ++i)
    addresses[i] -= sizeof nodes->weight;
  BUILD(n);
  MPI_Bcast(MPI_BOTTOM, 1, all, 0, comm);
  MPI_Type_free(&all);
}
