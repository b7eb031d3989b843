// Allocators of other libraries, which hand their blocks back through pointers.
// RUN: %check --default-only %s

#include <mpi.h>
#include <stddef.h>

int deviceMalloc(void **block, size_t bytes);
int hostMallocWithFlags(void **block, size_t bytes, unsigned flags);
int callocEach(void *block, size_t each, size_t count);
int libraryMallocA(int blocks, const char *file, size_t bytes, void *block,
                   ...);

void pointer_first(int n, MPI_Comm comm) {
  double *device, *pinned, *cleared;
  deviceMalloc((void **)&device, n * sizeof(double));
  hostMallocWithFlags((void **)&pinned, n * sizeof(double), 0);
  callocEach(&cleared, sizeof(double), n);
  MPI_Bcast(device, n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(pinned, n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(cleared, n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(device, n + 1, MPI_DOUBLE, 0, comm);  // warn: buffer-overrun
  MPI_Bcast(cleared, n + 1, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

int gridMalloc(void **block, size_t element_bytes);

void knows_its_length(MPI_Comm comm) {
  double *grid;
  gridMalloc((void **)&grid, sizeof(double));
  MPI_Bcast(grid, 10, MPI_DOUBLE, 0, comm);
}

void sizes_first(int n, MPI_Comm comm) {
  int *counts, *offsets;
  libraryMallocA(2, __FILE__, n * sizeof *counts, &counts,
                 (n + 1) * sizeof *offsets, &offsets);
  MPI_Bcast(offsets, n + 1, MPI_INT, 0, comm);
  MPI_Bcast(counts, n + 1, MPI_INT, 0, comm); // warn: buffer-overrun
}
