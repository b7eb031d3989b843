// RUN: %check %s
// The C++ bindings in mpi.h are the first to include <string.h> and <stdlib.h>,
// whose functions do not return zero as MPI's do.
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

void byStyle(const char *Style, double *Values, MPI_Comm Comm) {
  if (strcmp(Style, "none") == 0)
    return;
  MPI_Bcast(Values, 1, MPI_INT, 0, Comm); // warn: buffer-type
}

void byNumber(const char *Text, MPI_Comm Comm) {
  double Value = 0;
  MPI_Bcast(&Value, atoi(Text) - 1, MPI_DOUBLE, 0, Comm);
  if (rand() > 0)
    MPI_Bcast(&Value, 1, MPI_FLOAT, 0, Comm); // warn: buffer-type
}
