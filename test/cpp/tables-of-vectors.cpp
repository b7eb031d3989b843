// One loop sizes a buffer for each peer, and another one uses them.
// RUN: %check %s

#include <map>
#include <mpi.h>
#include <unordered_map>
#include <vector>

using Buffers = std::vector<std::vector<double>>;
void work();
void pad(Buffers &all);
void pad(std::vector<double> &one);

void oneMore(const std::vector<int> &n, int peers, MPI_Request *pending) {
  Buffers in(peers), out(peers);
  for (int p = 0; p < peers; ++p) {
    in[p].resize(3 * n[p]);
    out[p].resize(n[p]);
  }
  work();
  for (int q = 0; q < peers; ++q)
    MPI_Irecv(&in[q][0], 3 * n[q] + 1, MPI_DOUBLE, q, 0, MPI_COMM_WORLD, &pending[q]); // warn: buffer-overrun
  for (int q = 0; q < peers; ++q)
    MPI_Send(out[q].data(), n[q], MPI_DOUBLE, q, 0, MPI_COMM_WORLD);
  MPI_Waitall(peers, pending, MPI_STATUSES_IGNORE);
}

void plainTable(const int *n, int peers) {
  double **in = new double *[peers];
  for (int p = 0; p < peers; ++p)
    in[p] = new double[n[p]];
  for (int q = 0; q < peers; ++q)
    MPI_Recv(in[q], n[q] + 1, MPI_DOUBLE, q, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // warn: buffer-overrun
}

void grownInAnotherLoop(const int *n, int peers) {
  Buffers out(peers);
  for (int p = 0; p < peers; ++p)
    out[p].resize(n[p]);
  for (int k = 0; k < peers; ++k)
    out[k].push_back(0);
  for (int p = 0; p < peers; ++p)
    MPI_Send(out[p].data(), n[p] + 1, MPI_DOUBLE, p, 2, MPI_COMM_WORLD);
}

void grownThroughReference(const int *n, int peers) {
  Buffers out(peers);
  for (int p = 0; p < peers; ++p)
    out[p].resize(n[p]);
  for (auto &each : out)
    each.push_back(0);
  for (int p = 0; p < peers; ++p)
    MPI_Send(out[p].data(), n[p] + 1, MPI_DOUBLE, p, 3, MPI_COMM_WORLD);
}

void grownByCallee(const int *n, int peers) {
  Buffers out(peers);
  for (int p = 0; p < peers; ++p)
    out[p].resize(n[p]);
  pad(out);
  for (int p = 0; p < peers; ++p)
    MPI_Send(out[p].data(), n[p] + 1, MPI_DOUBLE, p, 4, MPI_COMM_WORLD);
}

void eachGrownByCallee(const int *n, int peers) {
  Buffers out(peers);
  for (int p = 0; p < peers; ++p)
    out[p].resize(n[p]);
  for (int k = 0; k < peers; ++k)
    pad(out[k]);
  for (int p = 0; p < peers; ++p)
    MPI_Send(out[p].data(), n[p] + 1, MPI_DOUBLE, p, 5, MPI_COMM_WORLD);
}

void grownByInsert(const int *n, int peers, const double *mark) {
  Buffers out(peers);
  for (int p = 0; p < peers; ++p)
    out[p].resize(n[p]);
  for (int k = 0; k < peers; ++k)
    out[k].insert(out[k].begin(), mark, mark + 1);
  for (int p = 0; p < peers; ++p)
    MPI_Send(out[p].data(), n[p] + 1, MPI_DOUBLE, p, 6, MPI_COMM_WORLD);
}

void swappedForLonger(const int *n, int peers, Buffers &longer) {
  Buffers out(peers);
  for (int p = 0; p < peers; ++p)
    out[p].resize(n[p]);
  out.swap(longer);
  for (int p = 0; p < peers; ++p)
    MPI_Send(out[p].data(), n[p] + 1, MPI_DOUBLE, p, 7, MPI_COMM_WORLD);
}

void eachAssignedLonger(const int *n, int peers, const Buffers &longer) {
  Buffers out(peers);
  for (int p = 0; p < peers; ++p)
    out[p].resize(n[p]);
  for (int k = 0; k < peers; ++k)
    out[k] = longer[k];
  for (int p = 0; p < peers; ++p)
    MPI_Send(out[p].data(), n[p] + 1, MPI_DOUBLE, p, 8, MPI_COMM_WORLD);
}

struct Halo {
  std::map<int, std::vector<double>> inbox;
  std::unordered_map<int, int> counts;

  void oneMore(int peer) {
    inbox[peer].resize(counts[peer]);
    MPI_Recv(inbox[peer].data(), counts.at(peer) + 1, MPI_DOUBLE, peer, 9, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // warn: buffer-overrun
  }
  void otherEntry(int peer, int other, int n) {
    inbox[peer].resize(n);
    MPI_Recv(inbox[other].data(), n + 1, MPI_DOUBLE, other, 10, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  void allGrown(int peer, int n) {
    inbox[peer].resize(n);
    for (auto &entry : inbox)
      entry.second.push_back(0);
    MPI_Send(inbox[peer].data(), n + 1, MPI_DOUBLE, peer, 11, MPI_COMM_WORLD);
  }
  void oneEntryMore(int peer) {
    const int before = counts.size();
    counts[peer] = 0;
    std::vector<int> all(counts.size());
    MPI_Send(all.data(), before + 1, MPI_INT, peer, 12, MPI_COMM_WORLD);
  }
};

void typeInMap(std::map<int, MPI_Datatype> &types, int n, const double *x) {
  MPI_Type_contiguous(n, MPI_DOUBLE, &types[n]);
  MPI_Send(x, 1, types[n], 0, 13, MPI_COMM_WORLD); // warn: uncommitted
}

void committedTypeInMap(std::map<int, MPI_Datatype> &types, int n, const double *x) {
  if (!types.count(n)) {
    MPI_Type_contiguous(n, MPI_DOUBLE, &types[n]);
    MPI_Type_commit(&types[n]);
  }
  MPI_Send(x, 1, types[n], 0, 14, MPI_COMM_WORLD);
}

struct Neighbour {
  std::vector<int> out, in;
};

struct Exchanger {
  Buffers out, in;
  std::vector<Neighbour> around;

  void oneMore(const int *n, int peers) {
    for (int p = 0; p < peers; ++p) {
      in[p].resize(n[p]);
      out[p].resize(2 * n[p]);
    }
    for (int q = 0; q < peers; ++q)
      MPI_Recv(in[q].data(), n[q] + 1, MPI_DOUBLE, q, 15, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // warn: buffer-overrun
  }
  void oneMoreInRecord(const int *n, int peers) {
    for (int p = 0; p < peers; ++p) {
      around[p].in.resize(n[p]);
      around[p].out.resize(2 * n[p]);
    }
    for (int q = 0; q < peers; ++q)
      MPI_Recv(around[q].in.data(), n[q] + 1, MPI_INT, q, 16, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // warn: buffer-overrun
  }
  void addMarks();
  void grownByMethod(const int *n, int peers) {
    for (int p = 0; p < peers; ++p)
      out[p].resize(n[p]);
    addMarks();
    for (int p = 0; p < peers; ++p)
      MPI_Send(out[p].data(), n[p] + 1, MPI_DOUBLE, p, 17, MPI_COMM_WORLD);
  }
};

void grownByLambda(const int *n, int peers) {
  Buffers out(peers);
  auto mark = [&](int k) { out[k].push_back(0); };
  for (int p = 0; p < peers; ++p)
    out[p].resize(n[p]);
  for (int p = 0; p < peers; ++p)
    mark(p);
  for (int p = 0; p < peers; ++p)
    MPI_Send(out[p].data(), n[p] + 1, MPI_DOUBLE, p, 18, MPI_COMM_WORLD);
}
