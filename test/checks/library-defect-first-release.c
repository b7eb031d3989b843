// RUN: %check %s
// The first release that crashes when it frees a deeply nested target type.
#include <mpi.h>

#ifdef OPEN_MPI
#undef OMPI_MAJOR_VERSION
#undef OMPI_MINOR_VERSION
#undef OMPI_RELEASE_VERSION
#define OMPI_MAJOR_VERSION 1
#define OMPI_MINOR_VERSION 8
#define OMPI_RELEASE_VERSION 5
#endif

void get_five_deep(int *cells, int target, MPI_Win win) {
  MPI_Datatype level[5 + 1] = {MPI_INT};
  for (int i = 1; i <= 5; i++)
    MPI_Type_contiguous(2, level[i - 1], &level[i]);
  MPI_Type_commit(&level[5]);
  MPI_Get(cells, 32, MPI_INT, target, 0, 1, level[5], win);
  MPI_Win_fence(0, win);
  MPI_Type_free(&level[5]); // warn(openmpi): library-defect
  for (int i = 5 - 1; i >= 1; i--)
    MPI_Type_free(&level[i]);
}
