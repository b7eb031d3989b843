// A table of functions may take its results through `const void *`. Memory that
// holds nothing yet can only be there to be filled.
// RUN: %check %s
#include <mpi.h>

struct kind {
  int (*describe)(const void *);
};

int padded(const struct kind *of, MPI_Datatype *made) {
  MPI_Datatype inner;
  if (of->describe(&inner) != 0)
    return 1;
  return MPI_Type_create_resized(inner, 0, 64, made);
}
