// RUN: %check --default-only %s
// Distances between separate objects, used with those same objects.
#include <mpi.h>
#include <stdlib.h>

struct list {
  int length;
  double *items;
};

static MPI_Datatype int_and_doubles(int *first, double *second, int n) {
  int lengths[] = {1, n};
  MPI_Aint at[2];
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE}, type;
  MPI_Get_address(first, &at[0]);
  MPI_Get_address(second, &at[1]);
  at[1] -= at[0];
  at[0] = 0;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  return type;
}

// Two locals, from the address of the first.
void two_variables(MPI_Comm comm) {
  int intervals = 0;
  double limits[2] = {0, 1};
  MPI_Datatype type = int_and_doubles(&intervals, limits, 2);
  MPI_Bcast(&intervals, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// A record and its own heap block.
void record_and_its_block(MPI_Comm comm) {
  struct list list = {16, calloc(16, sizeof(double))};
  MPI_Datatype type = int_and_doubles(&list.length, list.items, 16);
  MPI_Bcast(&list, 1, type, 0, comm);
  MPI_Type_free(&type);
  free(list.items);
}

// Rows that were allocated one by one, from the first row.
void ragged_rows(MPI_Comm comm) {
  float *rows[3];
  MPI_Aint at[3];
  MPI_Datatype type;
  for (int i = 0; i < 3; i++) {
    rows[i] = calloc(5, sizeof(float));
    at[i] = (char *)rows[i] - (char *)rows[0];
  }
  MPI_Type_create_hindexed_block(3, 5, at, MPI_FLOAT, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(rows[0], 1, type, 0, comm);
  MPI_Type_free(&type);
  for (int i = 0; i < 3; i++)
    free(rows[i]);
}
