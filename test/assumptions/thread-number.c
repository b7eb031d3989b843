// A thread gets the same number each time that it asks.
// RUN: %check %s -fopenmp -isystem %S/Inputs

#include <mpi.h>
#include <omp.h>

void same_thread(int *cells) {
#pragma omp parallel
  {
    MPI_Datatype line;
    MPI_Type_contiguous(6, MPI_INT, &line);
    if (omp_get_thread_num() == 1)
      MPI_Type_commit(&line);
    if (omp_get_thread_num() == 1)
      MPI_Send(cells, 1, line, 0, 0, MPI_COMM_WORLD);
    MPI_Type_free(&line);
  }
}

void other_threads(int *cells) {
#pragma omp parallel
  {
    MPI_Datatype line;
    MPI_Type_contiguous(6, MPI_INT, &line);
    if (omp_get_thread_num() == 1)
      MPI_Type_commit(&line);
    if (omp_get_thread_num() != 1)
      MPI_Send(cells, 1, line, 0, 0, MPI_COMM_WORLD); // warn: uncommitted
    MPI_Type_free(&line);
  }
}
