#include "comm.h"

int comm_bcast(void *data, int count, MPI_Datatype type) {
  return MPI_Bcast(data, count, type, 0, MPI_COMM_WORLD);
}

int comm_bcast_one(void *data, MPI_Datatype type) {
  return comm_bcast(data, 1, type);
}

int comm_bcast_ints(void *data, int count) {
  return MPI_Bcast(data, count, MPI_INT, 0, MPI_COMM_WORLD);
}

int comm_reduce(void *in, void *out, int count, MPI_Datatype type, MPI_Op op) {
  return MPI_Allreduce(in, out, count, type, op, MPI_COMM_WORLD);
}

int comm_gather(void *in, MPI_Datatype in_type, void *out,
                MPI_Datatype out_type) {
  return MPI_Gather(in, 1, in_type, out, 1, out_type, 0, MPI_COMM_WORLD);
}

int comm_bcast_ids(long *ids, int count) {
  return MPI_Bcast(ids, count, MPI_INT, 0, MPI_COMM_WORLD);
}

int comm_contiguous(int count, MPI_Datatype element, MPI_Datatype *made) {
  return MPI_Type_contiguous(count, element, made);
}

int comm_free(MPI_Datatype *type) { return MPI_Type_free(type); }
