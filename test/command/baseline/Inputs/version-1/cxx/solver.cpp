#include "comm.h"

void share(long *v, int n) { MPI_Bcast(v, n, MPI_INT, 0, MPI_COMM_WORLD); }
void share(float *v, int n) { MPI_Bcast(v, n, MPI_INT, 0, MPI_COMM_WORLD); }

struct Solver {
  long sweeps;
  explicit Solver(long n) { MPI_Bcast(&n, 1, MPI_INT, 0, MPI_COMM_WORLD); }
  ~Solver() { MPI_Bcast(&sweeps, 1, MPI_INT, 0, MPI_COMM_WORLD); }
  void operator<(long n) { MPI_Bcast(&n, 1, MPI_INT, 0, MPI_COMM_WORLD); }
  void operator<<(long n) { MPI_Bcast(&n, 1, MPI_INT, 0, MPI_COMM_WORLD); }
  void operator()(long n) { comm::bcast(&n, 1, MPI_INT); }
};

void run(long limit) {
  Solver solver(limit);
  solver < limit;
  solver << limit;
  solver(limit);
  auto first = [](long n) { MPI_Bcast(&n, 1, MPI_INT, 0, MPI_COMM_WORLD); };
  auto second = [](long n) { MPI_Bcast(&n, 1, MPI_INT, 0, MPI_COMM_WORLD); };
  first(limit);
  second(limit);
  comm::bcast_as_int(limit);
}

namespace {
void restart(short &flag, unsigned &seed) {
  comm::bcast_as_int(flag);
  comm::bcast(&seed, 1, MPI_INT);
}
} // namespace

void resume(short flag, unsigned seed) { restart(flag, seed); }
