// The methods of one class mean the same by a member.
// RUN: %check --default-only %s
#include <mpi.h>
#include <vector>

class Line {
  int Cells = 0;
  double *Nodes = nullptr;

public:
  void sendNodes(int To) {
    MPI_Send(Nodes, Cells + 1, MPI_DOUBLE, To, 0, MPI_COMM_WORLD); // warn: signature-mismatch
  }
  void recvNodes(int From) {
    MPI_Recv(Nodes, Cells, MPI_DOUBLE, From, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
};

void use(Line &Edge, int Peer, bool Gives) {
  if (Gives)
    Edge.sendNodes(Peer);
  else
    Edge.recvNodes(Peer);
}

void probe(int Peer, int &Count);

void probedByAHelper(int *Out, int *In, int NumOut, int Peer, MPI_Request *R) {
  int NumIn = 0;
  MPI_Isend(Out, NumOut + 1, MPI_INT, Peer, 1, MPI_COMM_WORLD, R);
  probe(Peer, NumIn);
  MPI_Recv(In, NumIn, MPI_INT, Peer, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void raisedThroughAReference(long **Out, long **In, const std::vector<int> &SendCounts, MPI_Request *R) {
  std::vector<int> RecvCounts(SendCounts.size());
  MPI_Alltoall(SendCounts.data(), 1, MPI_INT, RecvCounts.data(), 1, MPI_INT, MPI_COMM_WORLD);
  for (int &Count : RecvCounts)
    ++Count;
  for (int Peer = 0; Peer < int(SendCounts.size()); ++Peer) {
    MPI_Irecv(In[Peer], RecvCounts[Peer], MPI_LONG, Peer, 2, MPI_COMM_WORLD, &R[2 * Peer]);
    MPI_Isend(Out[Peer], SendCounts[Peer] + 1, MPI_LONG, Peer, 2, MPI_COMM_WORLD, &R[2 * Peer + 1]);
  }
}
