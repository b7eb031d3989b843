// Two conditions that agree are not taken to differ, however they are spelt.
// RUN: %check %s

#include <mpi.h>
#include <stddef.h>

static int world_rank(void) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

static int world_size(void) {
  int size;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  return size;
}

void same_disjunction(float *edge, int north, int south) {
  MPI_Datatype strip;
  MPI_Type_vector(3, 1, 5, MPI_FLOAT, &strip);
  if (north || south)
    MPI_Type_commit(&strip);
  if (north || south)
    MPI_Send(edge, 1, strip, 0, 0, MPI_COMM_WORLD);
  MPI_Type_free(&strip);
}

void wider_disjunction(float *edge, int north, int south) {
  MPI_Datatype strip;
  MPI_Type_vector(3, 1, 5, MPI_FLOAT, &strip);
  if (north)
    MPI_Type_commit(&strip);
  if (north || south)
    MPI_Send(edge, 1, strip, 0, 0, MPI_COMM_WORLD); // warn: uncommitted
  MPI_Type_free(&strip);
}

void same_parity(float *edge) {
  const int rank = world_rank();
  MPI_Datatype strip;
  MPI_Type_vector(3, 1, 5, MPI_FLOAT, &strip);
  if ((rank & 1) == 0)
    MPI_Type_commit(&strip);
  if (rank % 2 == 0)
    MPI_Send(edge, 1, strip, rank + 1, 0, MPI_COMM_WORLD);
  MPI_Type_free(&strip);
}

void opposite_parity(float *edge) {
  const int rank = world_rank();
  MPI_Datatype strip;
  MPI_Type_vector(3, 1, 5, MPI_FLOAT, &strip);
  // note+1: "assuming that the rank or the input can make this condition false"
  if ((rank & 1) == 0)
    MPI_Type_commit(&strip);
  if (rank % 2 == 1)
    MPI_Send(edge, 1, strip, rank - 1, 0, MPI_COMM_WORLD); // warn: uncommitted
  MPI_Type_free(&strip);
}

void rank_implies_size(float *edge) {
  MPI_Datatype strip;
  MPI_Type_vector(3, 1, 5, MPI_FLOAT, &strip);
  if (world_size() >= 3)
    MPI_Type_commit(&strip);
  if (world_rank() == 2)
    MPI_Send(edge, 1, strip, 0, 0, MPI_COMM_WORLD);
  MPI_Type_free(&strip);
}

void rank_allows_smaller_size(float *edge) {
  MPI_Datatype strip;
  MPI_Type_vector(3, 1, 5, MPI_FLOAT, &strip);
  // note+1: "assuming that the rank or the input can make this condition false"
  if (world_size() >= 3)
    MPI_Type_commit(&strip);
  if (world_rank() == 1)
    MPI_Send(edge, 1, strip, 0, 0, MPI_COMM_WORLD); // warn: uncommitted
  MPI_Type_free(&strip);
}

// All ranks see one size, so they take the same branch.
void branches_by_size(void *data) {
  if (world_size() > 4)
    MPI_Bcast(data, 2, MPI_INT, 0, MPI_COMM_WORLD);
  else
    MPI_Bcast(data, 2, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}

void branches_by_rank(void *data) {
  if (world_rank() == 0)
    MPI_Bcast(data, 2, MPI_INT, 0, MPI_COMM_WORLD);
  else // warn+1: signature-mismatch
    MPI_Bcast(data, 2, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  float edge[11] = {0};
  MPI_Datatype strip;
  MPI_Type_vector(3, 1, 5, MPI_FLOAT, &strip);
  // note+1: "assuming that the rank or the input can make this condition false"
  if (argc >= 2)
    MPI_Type_commit(&strip);
  if (argv[1])
    MPI_Bcast(edge, 1, strip, 0, MPI_COMM_WORLD);
  if (argc < 3)
    MPI_Bcast(edge, 1, strip, 0, MPI_COMM_WORLD); // warn: uncommitted
  MPI_Type_free(&strip);
  return MPI_Finalize();
}
