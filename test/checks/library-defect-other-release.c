// RUN: %check %s
// None of the known defects is recorded for this release.
#include <mpi.h>

#ifdef OPEN_MPI
#undef OMPI_MAJOR_VERSION
#undef OMPI_MINOR_VERSION
#undef OMPI_RELEASE_VERSION
#define OMPI_MAJOR_VERSION 1
#define OMPI_MINOR_VERSION 6
#define OMPI_RELEASE_VERSION 4
#endif

void put_four_deep(const int *cells, int target, MPI_Win win) {
  MPI_Datatype level[4 + 1] = {MPI_INT};
  for (int i = 1; i <= 4; i++)
    MPI_Type_contiguous(2, level[i - 1], &level[i]);
  MPI_Type_commit(&level[4]);
  MPI_Put(cells, 16, MPI_INT, target, 0, 1, level[4], win);
  MPI_Win_fence(0, win);
  MPI_Type_free(&level[4]);
  for (int i = 4 - 1; i >= 1; i--)
    MPI_Type_free(&level[i]);
}

int combiner_of_inner_type(void) {
  int integers[3], ni, na, nt, combiner;
  MPI_Aint addresses[1];
  MPI_Datatype row, rows, inner;
  MPI_Type_contiguous(4, MPI_INT, &row);
  MPI_Type_vector(2, 1, 3, row, &rows);
  MPI_Type_get_contents(rows, 3, 0, 1, integers, addresses, &inner);
  MPI_Type_get_envelope(inner, &ni, &na, &nt, &combiner);
  MPI_Type_free(&inner);
  MPI_Type_free(&rows);
  MPI_Type_free(&row);
  return combiner;
}

void text_reversed(const char *last, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype backwards;
  MPI_Type_vector(8, 1, -1, MPI_CHAR, &backwards);
  MPI_Type_commit(&backwards);
  MPI_Send(last, 1, backwards, peer, tag, comm);
  MPI_Type_free(&backwards);
}
