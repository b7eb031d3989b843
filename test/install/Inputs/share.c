#include <mpi.h>

void share(double *box) { MPI_Bcast(box, 3, MPI_INT, 0, MPI_COMM_WORLD); }
