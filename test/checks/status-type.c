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

int after_unrelated_tests(float *header, double *values, MPI_Comm comm) {
  int got, wrong = 0;
  MPI_Status status;
  MPI_Recv(header, 4, MPI_FLOAT, 0, 0, comm, &status);
  MPI_Get_count(&status, MPI_FLOAT, &got);
  if (got != 4)
    wrong = 1;
  MPI_Recv(values, 4, MPI_DOUBLE, 0, 0, comm, &status);
  MPI_Get_count(&status, MPI_BYTE, &got);
  if (got != 32)
    wrong = 1;
  MPI_Get_count(&status, MPI_FLOAT, &got); // warn: status-type
  return wrong + got;
}

void probed(int *ids, MPI_Comm comm) {
  int n;
  MPI_Status status;
  MPI_Probe(0, 0, comm, &status);
  MPI_Get_count(&status, MPI_DOUBLE, &n); // warn: status-type "the message does not fit"
  MPI_Recv(ids, n, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE); // note: "is received here"
}

void polled(double *values, MPI_Comm comm) {
  int n, arrived;
  MPI_Status status;
  MPI_Iprobe(0, 0, comm, &arrived, &status);
  if (!arrived)
    return;
  MPI_Get_count(&status, MPI_INT, &n); // warn: status-type "more than the message holds"
  MPI_Recv(values, n, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE);
}

void matched(double *values, MPI_Request *request, MPI_Comm comm) {
  int n, arrived;
  MPI_Status status;
  MPI_Message message;
  MPI_Mprobe(0, 0, comm, &message, &status);
  MPI_Get_count(&status, MPI_INT, &n); // warn: status-type "MPI_Mrecv"
  MPI_Mrecv(values, n, MPI_DOUBLE, &message, MPI_STATUS_IGNORE);
  MPI_Improbe(0, 1, comm, &arrived, &message, &status);
  if (!arrived)
    return;
  MPI_Get_count(&status, MPI_INT, &n); // warn: status-type "MPI_Imrecv"
  MPI_Imrecv(values, n, MPI_DOUBLE, &message, request);
}

// A receive may have more room than its message needs.
void probed_in_bytes(double *values, MPI_Comm comm) {
  int n;
  MPI_Status status;
  MPI_Probe(0, 0, comm, &status);
  MPI_Get_count(&status, MPI_BYTE, &n); // strict: status-type
  MPI_Recv(values, n, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE);
}

void probed_rightly(double *values, MPI_Comm comm) {
  int n;
  MPI_Status status;
  MPI_Probe(0, 0, comm, &status);
  MPI_Get_count(&status, MPI_DOUBLE, &n);
  MPI_Recv(values, n, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE);
  MPI_Probe(0, 1, comm, &status);
  MPI_Get_count(&status, MPI_BYTE, &n);
  MPI_Recv(values, n / sizeof *values, MPI_DOUBLE, 0, 1, comm, MPI_STATUS_IGNORE);
}

void values_before_their_indices(int *indices, double *values, MPI_Comm comm) {
  MPI_Status status;
  int n;
  MPI_Probe(0, 0, comm, &status);
  MPI_Get_count(&status, MPI_INT, &n);
  MPI_Recv(values, n, MPI_DOUBLE, 0, 1, comm, MPI_STATUS_IGNORE);
  MPI_Recv(indices, n, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
}

void empty_last_message(int *nothing, double *values, MPI_Comm comm) {
  MPI_Status status;
  int n;
  MPI_Probe(0, MPI_ANY_TAG, comm, &status);
  MPI_Get_count(&status, MPI_DOUBLE, &n);
  if (status.MPI_TAG == 9)
    MPI_Recv(nothing, n, MPI_INT, 0, 9, comm, MPI_STATUS_IGNORE);
  else
    MPI_Recv(values, n, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE);
}
