// RUN: %check %s
// Open MPI 4.1.4 takes a stride of -1 byte for the default stride.
#include <mpi.h>

#ifdef OPEN_MPI
#undef OMPI_MAJOR_VERSION
#undef OMPI_MINOR_VERSION
#undef OMPI_RELEASE_VERSION
#define OMPI_MAJOR_VERSION 4
#define OMPI_MINOR_VERSION 1
#define OMPI_RELEASE_VERSION 4
#endif

void text_reversed(const char *last, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype backwards;
  MPI_Type_vector(8, 1, -1, MPI_CHAR, &backwards);
  MPI_Type_commit(&backwards);
  MPI_Send(last, 1, backwards, peer, tag, comm); // warn(openmpi): library-defect
  MPI_Type_free(&backwards);
}

void byte_order_swapped(unsigned char *word, MPI_Comm comm) {
  MPI_Datatype swapped;
  MPI_Type_create_hvector(4, 1, -1, MPI_BYTE, &swapped);
  MPI_Type_commit(&swapped);
  MPI_Bcast(word + 3, 1, swapped, 0, comm); // warn(openmpi): library-defect
  MPI_Type_free(&swapped);
}

// A stride of -1 double is -8 bytes.
void doubles_reversed(const double *last, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype backwards;
  MPI_Type_vector(8, 1, -1, MPI_DOUBLE, &backwards);
  MPI_Type_commit(&backwards);
  MPI_Send(last, 1, backwards, peer, tag, comm);
  MPI_Type_free(&backwards);
}

// Listed displacements involve no stride.
void byte_order_swapped_by_index(unsigned char *word, MPI_Comm comm) {
  int order[4] = {3, 2, 1, 0};
  MPI_Datatype swapped;
  MPI_Type_create_indexed_block(4, 1, order, MPI_BYTE, &swapped);
  MPI_Type_commit(&swapped);
  MPI_Bcast(word, 1, swapped, 0, comm);
  MPI_Type_free(&swapped);
}
