// A datatype that is lost once in a run is a strict finding. One that can be
// lost again is a default finding.
// RUN: %check %s

#include <mpi.h>

static void called_once(void) {
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_INT, &pair); // strict: leak
}

static void called_twice(void) {
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_INT, &pair); // warn: leak
}

static void called_in_a_loop(void) {
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_INT, &pair); // warn: leak
}

void finalizes(void) {
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_INT, &pair); // strict: leak
  MPI_Finalize();
}

void callers_are_unknown(void) {
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_INT, &pair); // warn: leak
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_INT, &pair); // strict: leak
  called_once();
  called_twice();
  called_twice();
  for (int each = 0; each < argc; ++each)
    called_in_a_loop();
  return MPI_Finalize();
}
