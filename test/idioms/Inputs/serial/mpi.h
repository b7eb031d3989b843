/* A stand-in for MPI, as projects ship for their serial builds. A datatype is
 * its size in bytes, so several names share a value. */
#ifndef SERIAL_MPI_H
#define SERIAL_MPI_H

#include <string.h>

typedef int MPI_Comm;
typedef int MPI_Op;
typedef int MPI_Datatype;
typedef long MPI_Aint;

#define MPI_SUCCESS 0
#define MPI_COMM_WORLD 0
#define MPI_SUM 1
#define MPI_BYTE 1
#define MPI_INT 4
#define MPI_FLOAT 4
#define MPI_LONG 8
#define MPI_DOUBLE 8

int MPI_Bcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm);
int MPI_Gather(const void *in, int in_count, MPI_Datatype in_type, void *out, int out_count,
               MPI_Datatype out_type, int root, MPI_Comm comm);
int MPI_Type_contiguous(int count, MPI_Datatype old, MPI_Datatype *out);
int MPI_Type_extent(MPI_Datatype type, MPI_Aint *extent);

#define MPI_Type_commit(type) ((void)(type))
#define MPI_Type_free(type) ((void)(type))

static inline int MPI_Allreduce(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op,
                                MPI_Comm comm) {
  memcpy(out, in, (size_t)count * type);
  return MPI_SUCCESS;
}

#endif
