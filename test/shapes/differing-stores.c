// RUN: %check --default-only %s
// A member holds rows of either length, so neither is held against a use.
#include <mpi.h>

struct plan { MPI_Datatype row; };

void long_rows(struct plan *plan) { MPI_Type_contiguous(8, MPI_FLOAT, &plan->row); }
void short_rows(struct plan *plan) { MPI_Type_contiguous(4, MPI_FLOAT, &plan->row); }

void share(struct plan *plan, int *wrong) {
  float row[4];
  MPI_Bcast(row, 1, plan->row, 0, MPI_COMM_WORLD);
  MPI_Bcast(wrong, 1, plan->row, 0, MPI_COMM_WORLD); // warn: buffer-type
}
