// The two branches of a function mean the same by a number that it has moved.
// RUN: %check %s

#include <mpi.h>
#include <string.h>

extern int me;
void make_room(int bytes);

void one_more_than_told(const char *own, char *line, short *codes, int peer, int tag, MPI_Comm comm) {
  int length;
  if (me == 0) {
    MPI_Recv(&length, 1, MPI_INT, peer, tag, comm, MPI_STATUS_IGNORE);
  } else {
    length = strlen(own);
    MPI_Send(&length, 1, MPI_INT, 0, tag, comm);
  }
  make_room(length + 1);
  if (me == 0)
    MPI_Recv(line, length, MPI_CHAR, peer, tag, comm, MPI_STATUS_IGNORE); // warn: signature-mismatch
  else
    MPI_Send(own, length + 1, MPI_CHAR, 0, tag, comm);
  if (me == 0)
    MPI_Recv(codes, length + 1, MPI_SHORT, peer, tag, comm, MPI_STATUS_IGNORE);
  else
    MPI_Send(codes, length + 1, MPI_SHORT, 0, tag, comm);
}
