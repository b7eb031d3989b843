#include <mpi.h>

int comm_bcast(void *data, int count, MPI_Datatype type);
int comm_bcast_one(void *data, MPI_Datatype type);
int comm_bcast_ints(void *data, int count);
int comm_reduce(void *in, void *out, int count, MPI_Datatype type, MPI_Op op);
int comm_gather(void *in, MPI_Datatype in_type, void *out,
                MPI_Datatype out_type);
int comm_bcast_ids(long *ids, int count);
int comm_contiguous(int count, MPI_Datatype element, MPI_Datatype *made);
int comm_free(MPI_Datatype *type);
