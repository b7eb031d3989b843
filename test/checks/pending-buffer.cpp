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
