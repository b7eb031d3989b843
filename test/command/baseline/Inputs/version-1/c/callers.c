#include "comm.h"

void share_rows(long *rows) { comm_bcast(rows, 1, MPI_INT); }

void share_columns(long *columns) { comm_bcast(columns, 1, MPI_INT); }

void share_weights(double *weights, int n) {
  comm_bcast(weights, n, MPI_FLOAT);
}

void share_twice(long *offsets) {
  comm_bcast(offsets, 2, MPI_INT);
  comm_bcast(offsets, 2, MPI_INT);
}

void share_scalars(void) {
  long steps = 0;
  float cutoff = 0;
  int verbose = 0;
  comm_bcast_one(&steps, MPI_INT);
  comm_bcast_one(&cutoff, MPI_DOUBLE);
  comm_bcast_one(&verbose, MPI_INT);
}

void share_as_ints(long *cells, long *faces, double *areas, int *colours) {
  comm_bcast_ints(cells, 1);
  comm_bcast_ints(faces, 1);
  comm_bcast_ints(areas, 1);
  comm_bcast_ints(colours, 1);
}

void share_ids(long *own, long *ghosts) {
  comm_bcast_ids(own, 4);
  comm_bcast_ids(ghosts, 4);
}

void share_too_many(void) {
  int corners[4] = {0}, edges[6] = {0};
  comm_bcast(corners, 8, MPI_INT);
  comm_bcast(edges, 12, MPI_INT);
}

void share_negative(int *left, int *right) {
  comm_bcast(left, -1, MPI_INT);
  comm_bcast(right, -2, MPI_INT);
}

void sum_both_wrong(long *mine, long *all) {
  comm_reduce(mine, all, 1, MPI_INT, MPI_SUM);
}

void sum_result_wrong(int *mine, double *all) {
  comm_reduce(mine, all, 1, MPI_INT, MPI_SUM);
}

void combine_bits(double *mine, double *all) {
  comm_reduce(mine, all, 1, MPI_DOUBLE, MPI_BAND);
  comm_reduce(mine, all, 1, MPI_DOUBLE, MPI_BOR);
}

void gather_both_wrong(long *mine, double *all) {
  comm_gather(mine, MPI_INT, all, MPI_INT);
}

void share_uncommitted(double *first, double *second) {
  MPI_Datatype triple;
  comm_contiguous(3, MPI_DOUBLE, &triple);
  comm_bcast(first, 1, triple);
  comm_bcast(second, 1, triple);
  comm_free(&triple);
}

void share_freed(double *values) {
  MPI_Datatype pair;
  comm_contiguous(2, MPI_DOUBLE, &pair);
  MPI_Type_commit(&pair);
  comm_free(&pair);
  comm_bcast(values, 1, pair);
}

void lose_rows(double *values, int n) {
  for (int i = 0; i < n; ++i) {
    MPI_Datatype row;
    comm_contiguous(8, MPI_DOUBLE, &row);
    MPI_Type_commit(&row);
    comm_bcast(values, 1, row);
  }
}

void lose_planes(double *values, int n) {
  for (int i = 0; i < n; ++i) {
    MPI_Datatype plane;
    comm_contiguous(64, MPI_DOUBLE, &plane);
    MPI_Type_commit(&plane);
    comm_bcast(values, 1, plane);
  }
}

void share_other_sign(unsigned *masks, unsigned *seeds) {
  comm_bcast(masks, 1, MPI_INT);
  comm_bcast(seeds, 1, MPI_INT);
}
