#include <mpi.h>

void spread(void *data, MPI_Datatype type);

void share_rows(long *rows) { spread(rows, MPI_INT); }
void share_columns(long *columns) { spread(columns, MPI_INT); }
void share_layers(long *layers) { spread(layers, MPI_INT); }
