#include <mpi.h>
// NOTE
void send_column(float (&cells)[8]) {
  MPI_Datatype column;
  MPI_Type_vector(2, 1, 4, MPI_FLOAT, &column); // NOTE
  MPI_Type_commit(&column);
  MPI_Send(cells, 1, column, 0, 0, MPI_COMM_WORLD);
  MPI_Type_free(&column);
}
