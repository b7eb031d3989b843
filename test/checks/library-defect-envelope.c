// RUN: %check %s
// Open MPI 1.0.1 cannot decode a derived type that MPI_Type_get_contents gave.
#include <mpi.h>

#ifdef OPEN_MPI
#undef OMPI_MAJOR_VERSION
#undef OMPI_MINOR_VERSION
#undef OMPI_RELEASE_VERSION
#define OMPI_MAJOR_VERSION 1
#define OMPI_MINOR_VERSION 0
#define OMPI_RELEASE_VERSION 1
#endif

int combiner_of_inner_type(void) {
  int integers[3], ni, na, nt, combiner;
  MPI_Aint addresses[1];
  MPI_Datatype row, rows, inner;
  MPI_Type_contiguous(4, MPI_INT, &row);
  MPI_Type_vector(2, 1, 3, row, &rows);
  MPI_Type_get_contents(rows, 3, 0, 1, integers, addresses, &inner);
  MPI_Type_get_envelope(inner, &ni, &na, &nt, &combiner); // warn(openmpi): library-defect
  MPI_Type_free(&inner);
  MPI_Type_free(&rows);
  MPI_Type_free(&row);
  return combiner;
}

// This handle came straight from its constructor.
int combiner_of_outer_type(void) {
  int ni, na, nt, combiner;
  MPI_Datatype row;
  MPI_Type_contiguous(4, MPI_INT, &row);
  MPI_Type_get_envelope(row, &ni, &na, &nt, &combiner);
  MPI_Type_free(&row);
  return combiner;
}
