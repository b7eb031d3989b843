// RUN: %check %s
// Open MPI 1.8.5 to 1.10.2 crashes when it frees a deeply nested target type.
#include <mpi.h>

#ifdef OPEN_MPI
#undef OMPI_MAJOR_VERSION
#undef OMPI_MINOR_VERSION
#undef OMPI_RELEASE_VERSION
#define OMPI_MAJOR_VERSION 1
#define OMPI_MINOR_VERSION 10
#define OMPI_RELEASE_VERSION 2
#endif

void put_four_deep(const int *cells, int target, MPI_Win win) {
  MPI_Datatype level[4 + 1] = {MPI_INT};
  for (int i = 1; i <= 4; i++)
    MPI_Type_contiguous(2, level[i - 1], &level[i]);
  MPI_Type_commit(&level[4]);
  MPI_Put(cells, 16, MPI_INT, target, 0, 1, level[4], win);
  MPI_Win_fence(0, win);
  MPI_Type_free(&level[4]); // warn(openmpi): library-defect
  for (int i = 4 - 1; i >= 1; i--)
    MPI_Type_free(&level[i]);
}

// Three levels are handled correctly.
void put_three_deep(const int *cells, int target, MPI_Win win) {
  MPI_Datatype level[3 + 1] = {MPI_INT};
  for (int i = 1; i <= 3; i++)
    MPI_Type_contiguous(2, level[i - 1], &level[i]);
  MPI_Type_commit(&level[3]);
  MPI_Put(cells, 8, MPI_INT, target, 0, 1, level[3], win);
  MPI_Win_fence(0, win);
  MPI_Type_free(&level[3]);
  for (int i = 3 - 1; i >= 1; i--)
    MPI_Type_free(&level[i]);
}

// The nested type describes the origin, not the target.
void nested_origin(const int *cells, int target, MPI_Win win) {
  MPI_Datatype level[4 + 1] = {MPI_INT};
  for (int i = 1; i <= 4; i++)
    MPI_Type_contiguous(2, level[i - 1], &level[i]);
  MPI_Type_commit(&level[4]);
  MPI_Put(cells, 1, level[4], target, 0, 16, MPI_INT, win);
  MPI_Win_fence(0, win);
  MPI_Type_free(&level[4]);
  for (int i = 4 - 1; i >= 1; i--)
    MPI_Type_free(&level[i]);
}
