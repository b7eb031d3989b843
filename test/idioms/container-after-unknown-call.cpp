// The length of a container counts elements, also once its storage is lost.
// RUN: %check %s
#include <mpi.h>
#include <vector>

MPI_Comm communicator(void *Owner);

struct Ring {
  int Length = 6;
  std::vector<int> In;

  void post(MPI_Request *Request) {
    In.resize(Length);
    MPI_Irecv(In.data(), Length, MPI_INT, 0, 0, communicator(this), Request);
  }
};

void run(Ring &R, MPI_Request *Requests) {
  for (int Round = 0; Round < 3; ++Round)
    R.post(&Requests[Round]);
}
