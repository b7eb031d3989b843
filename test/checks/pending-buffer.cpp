// RUN: %check %s
#include <mpi.h>
#include <utility>
#include <vector>

MPI_Request destroyed(int N, int Peer) {
  MPI_Request Request;
  std::vector<double> Halo(N);
  MPI_Isend(Halo.data(), N, MPI_DOUBLE, Peer, 0, MPI_COMM_WORLD, &Request); // warn: pending-buffer
  return Request;
}

void deleted(int N, int Peer, MPI_Request *Request) {
  auto *Halo = new double[N]();
  MPI_Isend(Halo, N, MPI_DOUBLE, Peer, 0, MPI_COMM_WORLD, Request); // warn: pending-buffer
  delete[] Halo;
}

void movedAway(int N, int Peer, std::vector<std::vector<double>> &Kept,
               MPI_Request *Request) {
  std::vector<double> Halo(N);
  MPI_Isend(Halo.data(), N, MPI_DOUBLE, Peer, 0, MPI_COMM_WORLD, Request);
  Kept.push_back(std::move(Halo));
}

struct Waiter {
  MPI_Request Request;
  ~Waiter() { MPI_Wait(&Request, MPI_STATUS_IGNORE); }
};

void waitedByADestructor(int N, int Peer) {
  std::vector<double> Halo(N);
  Waiter Until;
  MPI_Isend(Halo.data(), N, MPI_DOUBLE, Peer, 0, MPI_COMM_WORLD, &Until.Request);
}

void appendedTo(int Peer) {
  MPI_Request Request;
  std::vector<int> Ids(4);
  MPI_Isend(Ids.data(), 4, MPI_INT, Peer, 0, MPI_COMM_WORLD, &Request); // warn: pending-buffer "may move"
  Ids.push_back(7); // note: "it grows here"
  MPI_Wait(&Request, MPI_STATUS_IGNORE);
}

void resized(int N, int Peer) {
  MPI_Request Request;
  std::vector<int> Ids(N);
  MPI_Irecv(Ids.data(), N, MPI_INT, Peer, 0, MPI_COMM_WORLD, &Request); // warn: pending-buffer "may move"
  Ids.resize(N + 8);
  MPI_Wait(&Request, MPI_STATUS_IGNORE);
}

// The caller may have reserved room.
void madeElsewhere(std::vector<int> &Ids, int Peer, MPI_Request *Request) {
  MPI_Isend(Ids.data(), 4, MPI_INT, Peer, 0, MPI_COMM_WORLD, Request); // strict: pending-buffer
  Ids.push_back(7);
}

void grownAfterTheWait(int Peer) {
  MPI_Request Request;
  std::vector<int> Ids(4);
  MPI_Isend(Ids.data(), 4, MPI_INT, Peer, 0, MPI_COMM_WORLD, &Request);
  MPI_Wait(&Request, MPI_STATUS_IGNORE);
  Ids.push_back(7);
}

// Each vector has more room than elements.
void grownWithinItsRoom(int Peer) {
  MPI_Request Requests[3];
  std::vector<int> Reserved(4), Cleared(8), Shrunk(8);
  Reserved.reserve(8);
  Cleared.clear();
  Cleared.resize(4);
  Shrunk.resize(4);
  MPI_Isend(Reserved.data(), 4, MPI_INT, Peer, 0, MPI_COMM_WORLD, &Requests[0]);
  MPI_Isend(Cleared.data(), 4, MPI_INT, Peer, 1, MPI_COMM_WORLD, &Requests[1]);
  MPI_Isend(Shrunk.data(), 4, MPI_INT, Peer, 2, MPI_COMM_WORLD, &Requests[2]);
  Reserved.push_back(7);
  Cleared.push_back(7);
  Shrunk.push_back(7);
  MPI_Waitall(3, Requests, MPI_STATUSES_IGNORE);
}

void assignedAnew(int N, int Peer, const std::vector<double> &Next) {
  MPI_Request Requests[2];
  std::vector<double> Replaced(N), Copied(N);
  MPI_Isend(Replaced.data(), N, MPI_DOUBLE, Peer, 0, MPI_COMM_WORLD, &Requests[0]); // warn: pending-buffer
  Replaced = std::vector<double>(N);
  MPI_Wait(&Requests[0], MPI_STATUS_IGNORE);
  MPI_Send_init(Copied.data(), N, MPI_DOUBLE, Peer, 0, MPI_COMM_WORLD, &Requests[1]);
  Copied = Next;
  MPI_Start(&Requests[1]);
  MPI_Wait(&Requests[1], MPI_STATUS_IGNORE);
}
