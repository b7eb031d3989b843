// RUN: %check --default-only %s -std=c++17
// MPI_CHAR as raw bytes, and characters as raw storage.
#include <cstring>
#include <mpi.h>
#include <tuple>
#include <utility>
#include <vector>

struct Parameters {
  int steps;
  double dt;
};

// The counts are in bytes.
void counted_in_bytes(Parameters &p, double *u, int n, MPI_Comm comm) {
  MPI_Bcast(&p, sizeof p, MPI_CHAR, 0, comm);
  MPI_Bcast(u, n * sizeof(double), MPI_CHAR, 0, comm);
  MPI_Bcast(&n, sizeof n, MPI_UNSIGNED_CHAR, 0, comm);
}

// These are not trivially copyable, but they own nothing.
void pairs_and_tuples(std::vector<std::pair<int, double>> &row, std::tuple<long, long, float> &edge,
                      MPI_Comm comm) {
  MPI_Bcast(row.data(), row.size() * sizeof row[0], MPI_CHAR, 0, comm);
  MPI_Bcast(&edge, sizeof edge, MPI_CHAR, 0, comm);
}

// The characters hold packed data.
void packed_storage(Parameters &p, MPI_Comm comm) {
  char message[64];
  int at = 0;
  MPI_Pack(&p.steps, 1, MPI_INT, message, sizeof message, &at, comm);
  MPI_Pack(&p.dt, 1, MPI_DOUBLE, message, sizeof message, &at, comm);
  MPI_Send(message, at, MPI_PACKED, 1, 0, comm);
}

// The characters hold doubles that were copied in.
void staging_area(const double *u, MPI_Comm comm) {
  alignas(double) char staging[8 * sizeof(double)];
  std::memcpy(staging, u, sizeof staging);
  MPI_Send(staging, 8, MPI_DOUBLE, 1, 1, comm);
}

// A vector of bytes receives whatever comes.
void byte_vector(int n, MPI_Comm comm) {
  std::vector<unsigned char> inbox(n * sizeof(int));
  MPI_Recv(inbox.data(), n, MPI_INT, 0, 2, comm, MPI_STATUS_IGNORE);
}
