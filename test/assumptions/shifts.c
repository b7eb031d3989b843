// In a shift, each rank receives what the same call sends on another rank.
// RUN: %check %s

#include <mpi.h>

void equal_lengths(float *out, float *in, int n, int up, int down) {
  MPI_Sendrecv(out, n, MPI_FLOAT, up, 0, in, n, MPI_FLOAT, down, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void room_to_spare(float *out, float *in, int n, int up, int down) {
  MPI_Sendrecv(out, n, MPI_FLOAT, up, 0, in, n + 1, MPI_FLOAT, down, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void longer_message(float *out, float *in, int n, int up, int down) {
  // note+2: "assuming that the peers make this call with the same counts"
  // warn+1: signature-mismatch
  MPI_Sendrecv(out, n + 1, MPI_FLOAT, up, 0, in, n, MPI_FLOAT, down, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void vector_fits(float *out, float *in, int n, int up, int down) {
  MPI_Datatype face;
  MPI_Type_vector(n, 1, 4, MPI_FLOAT, &face);
  MPI_Type_commit(&face);
  MPI_Sendrecv(out, 1, face, up, 0, in, n, MPI_FLOAT, down, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  MPI_Type_free(&face);
}

void vector_is_longer(float *out, float *in, int n, int up, int down) {
  MPI_Datatype face;
  MPI_Type_vector(n + 2, 1, 4, MPI_FLOAT, &face);
  MPI_Type_commit(&face);
  // note+2: "assuming that the peers make this call with the same counts"
  // warn+1: signature-mismatch
  MPI_Sendrecv(out, 1, face, up, 0, in, n, MPI_FLOAT, down, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  MPI_Type_free(&face);
}

void subarray_fits(float *out, float *in, int n, int up, int down) {
  const int whole[] = {n + 2, 4}, part[] = {n, 1}, corner[] = {0, 0};
  MPI_Datatype face;
  MPI_Type_create_subarray(2, whole, part, corner, MPI_ORDER_C, MPI_FLOAT,
                           &face);
  MPI_Type_commit(&face);
  MPI_Sendrecv(out, 1, face, up, 0, in, n, MPI_FLOAT, down, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  MPI_Type_free(&face);
}

void subarray_is_longer(float *out, float *in, int n, int up, int down) {
  const int whole[] = {n + 2, 4}, part[] = {n + 2, 1}, corner[] = {0, 0};
  MPI_Datatype face;
  MPI_Type_create_subarray(2, whole, part, corner, MPI_ORDER_C, MPI_FLOAT,
                           &face);
  MPI_Type_commit(&face);
  // note+2: "assuming that the peers make this call with the same counts"
  // warn+1: signature-mismatch
  MPI_Sendrecv(out, 1, face, up, 0, in, n, MPI_FLOAT, down, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  MPI_Type_free(&face);
}

// With another tag, the message is not the one that this call receives.
void different_tags(float *out, float *in, int n, int up, int down) {
  MPI_Sendrecv(out, n + 1, MPI_FLOAT, up, 0, in, n, MPI_FLOAT, down, 1,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void pass_on(const int *out, int *in, int next, int previous, MPI_Comm comm) {
  MPI_Sendrecv(out, 4, MPI_INT, next, 1, in, 4, MPI_INT, previous, 1, comm, MPI_STATUS_IGNORE);
  MPI_Sendrecv(out, 5, MPI_INT, previous, 2, in, 4, MPI_INT, next, 2, comm, MPI_STATUS_IGNORE); // warn: signature-mismatch
}

void same_shift_twice(const int *out, int *in, int next, int previous, MPI_Comm comm) {
  pass_on(out, in, next, previous, comm);
  pass_on(out, in, next, previous, comm);
}

extern int my_rank, step, last_rank;

void next_point_is_longer(double *points, int n, MPI_Comm comm) {
  const int down = my_rank < step ? MPI_PROC_NULL : my_rank - step;
  const int up = my_rank + step > last_rank ? MPI_PROC_NULL : my_rank + step;
  // note+2: "assuming that the peers make this call with the same counts"
  // warn+1: signature-mismatch
  MPI_Sendrecv(points, 4, MPI_DOUBLE, down, 0, points + 3 * n, 3, MPI_DOUBLE, up, 0, comm, MPI_STATUS_IGNORE);
}

// Each stage of a pipeline has lengths of its own.
void stage(const double *results, double *inputs, MPI_Comm comm) {
  const int down = my_rank < step ? MPI_PROC_NULL : my_rank - step;
  const int up = my_rank + step > last_rank ? MPI_PROC_NULL : my_rank + step;
  MPI_Sendrecv(results, 4, MPI_DOUBLE, up, 0, inputs, 3, MPI_DOUBLE, down, 0, comm, MPI_STATUS_IGNORE);
}

void middle_stage(double *work, int finer, int coarser, MPI_Comm comm) {
  MPI_Sendrecv(work, 8, MPI_DOUBLE, finer, 3, work + 8, 4, MPI_DOUBLE, coarser, 3, comm, MPI_STATUS_IGNORE);
}

void last_stage(double *work, int coarser, MPI_Comm comm) {
  MPI_Recv(work, 8, MPI_DOUBLE, coarser, 3, comm, MPI_STATUS_IGNORE);
}
