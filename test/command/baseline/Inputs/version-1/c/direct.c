#include <mpi.h>

void swap_both_wrong(long *out, double *in, int peer) {
  MPI_Sendrecv(out, 1, MPI_INT, peer, 0, in, 1, MPI_FLOAT, peer, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void swap_both_short(int peer) {
  double out[2] = {0}, in[3];
  MPI_Sendrecv(out, 4, MPI_DOUBLE, peer, 0, in, 4, MPI_DOUBLE, peer, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void swap_one_wrong_one_short(long *out, int peer) {
  int in[2];
  MPI_Sendrecv(out, 4, MPI_INT, peer, 0, in, 4, MPI_INT, peer, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void sum_alike(long *mine, long *all) {
  MPI_Allreduce(mine, all, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}

void sum_unlike(long *mine, float *all) {
  MPI_Allreduce(mine, all, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}

void wrong_and_too_long(void) {
  float box[3] = {0};
  MPI_Bcast(box, 3, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}

void the_same_call_twice(long *total) {
  MPI_Bcast(total, 1, MPI_INT, 0, MPI_COMM_WORLD);
  ++*total;
  MPI_Bcast(total, 1, MPI_INT, 0, MPI_COMM_WORLD);
}

void address_of_a_pointer(int *counts) {
  MPI_Bcast(&counts, 1, MPI_INT, 0, MPI_COMM_WORLD);
}

void never_committed(double *grid) {
  MPI_Datatype column;
  MPI_Type_vector(4, 1, 4, MPI_DOUBLE, &column);
  MPI_Send(grid, 1, column, 1, 0, MPI_COMM_WORLD);
  MPI_Send(grid + 1, 1, column, 2, 0, MPI_COMM_WORLD);
  MPI_Recv(grid + 2, 1, column, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Bcast(grid + 3, 1, column, 0, MPI_COMM_WORLD);
  MPI_Type_free(&column);
}

void lost_in_a_loop(double *grid, int steps) {
  for (int step = 0; step < steps; ++step) {
    MPI_Datatype row;
    MPI_Type_contiguous(4, MPI_DOUBLE, &row);
    MPI_Type_commit(&row);
    MPI_Bcast(grid, 1, row, 0, MPI_COMM_WORLD);
  }
}

void freed_too_late(void) {
  MPI_Datatype pair, triple, quad;
  MPI_Type_contiguous(2, MPI_INT, &pair);
  MPI_Type_contiguous(3, MPI_INT, &triple);
  MPI_Type_contiguous(4, MPI_INT, &quad);
  MPI_Finalize();
  MPI_Type_free(&pair);
  MPI_Type_free(&triple);
  MPI_Type_free(&quad);
}

void other_sign(unsigned *flags) {
  MPI_Bcast(flags, 1, MPI_INT, 0, MPI_COMM_WORLD);
}
