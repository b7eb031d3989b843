// Only the root gives its vector a length, and all ranks make the call.
// RUN: %check %s

#include <mpi.h>
#include <vector>

void note(const char *phase);

std::vector<int> roomForOneRank(const int *mine, int n, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  std::vector<int> all;
  if (rank == 0)
    all.resize(n);
  note("gather");
  MPI_Gather(mine, n, MPI_INT, all.data(), n, MPI_INT, 0, comm); // warn: buffer-overrun
  return all;
}

std::vector<int> roomForAll(const int *mine, int n, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  std::vector<int> all;
  if (rank == 0)
    all.resize(n * size);
  note("gather");
  MPI_Gather(mine, n, MPI_INT, all.data(), n, MPI_INT, 0, comm);
  return all;
}

void sumOfOneMore(const int *mine, int n, int root, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  std::vector<int> sums;
  if (rank == root)
    sums.resize(n);
  MPI_Reduce(mine, sums.data(), n + 1, MPI_INT, MPI_SUM, root, comm); // warn: buffer-overrun
}

// The flag says who the root is.
void sizedUnderFlag(const int *mine, int n, int root, bool isRoot,
                    MPI_Comm comm) {
  std::vector<int> sums;
  if (isRoot)
    sums.resize(n);
  MPI_Reduce(mine, sums.data(), n, MPI_INT, MPI_SUM, root, comm);
}

void emptyOnlyWithoutData(int n, MPI_Comm comm) {
  std::vector<int> values;
  if (n > 0)
    values.resize(n);
  MPI_Bcast(values.data(), n, MPI_INT, 0, comm);
}

void lengthByCondition(const int *mine, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  std::vector<int> all(rank == 0 ? 4 * (size - 1) : 0);
  MPI_Gather(mine, 4, MPI_INT, all.data(), 4, MPI_INT, 0, comm); // warn: buffer-overrun
}
