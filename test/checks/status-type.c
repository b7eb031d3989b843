// RUN: %check %s
#include <mpi.h>

int another_size(double *values, int n, MPI_Comm comm) {
  MPI_Status status;
  MPI_Recv(values, n, MPI_DOUBLE, 0, 0, comm, &status); // note: "the transfer is here"
  MPI_Get_count(&status, MPI_INT, &n); // warn: status-type "a transfer of MPI_DOUBLE"
  return n;
}

int after_a_wait(short *values, int n, MPI_Comm comm) {
  MPI_Status status;
  MPI_Request request;
  MPI_Irecv(values, n, MPI_SHORT, 0, 0, comm, &request);
  MPI_Wait(&request, &status);
  MPI_Get_count(&status, MPI_LONG, &n); // warn: status-type
  return n;
}

int equal_size(float *values, int n, MPI_Comm comm) {
  MPI_Status status;
  MPI_Recv(values, n, MPI_FLOAT, 0, 0, comm, &status);
  MPI_Get_count(&status, MPI_INT, &n); // strict: status-type
  return n;
}

int right_types(double *values, int n, MPI_Comm comm) {
  int total = 0, got;
  MPI_Status status;
  MPI_Datatype triple;
  MPI_Type_contiguous(3, MPI_DOUBLE, &triple);
  MPI_Type_commit(&triple);
  MPI_Recv(values, n, triple, 0, 0, comm, &status);
  MPI_Get_elements(&status, MPI_DOUBLE, &got);
  total += got;
  MPI_Get_count(&status, MPI_BYTE, &got);
  total += got;
  MPI_Probe(0, 1, comm, &status);
  MPI_Get_count(&status, MPI_INT, &got);
  MPI_Type_free(&triple);
  return total + got;
}
