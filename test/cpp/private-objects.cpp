// What a call cannot reach keeps its value: the result that a function is
// building, and the neighbours of a container in its class.
// RUN: %check %s

#include <map>
#include <memory>
#include <mpi.h>
#include <vector>

struct Rows {
  int count = 0;
  std::unique_ptr<int[]> starts;
};
void readStarts(int *starts);
void addLastStart(Rows &rows);

Rows oneShort(int count, MPI_Comm comm) {
  Rows rows;
  rows.count = count;
  rows.starts = std::make_unique<int[]>(rows.count);
  readStarts(rows.starts.get());
  MPI_Bcast(rows.starts.get(), rows.count + 1, MPI_INT, 0, comm); // warn: buffer-overrun
  return rows;
}

Rows completedByCallee(int count, MPI_Comm comm) {
  Rows rows;
  rows.count = count;
  rows.starts = std::make_unique<int[]>(rows.count);
  addLastStart(rows);
  MPI_Bcast(rows.starts.get(), rows.count + 1, MPI_INT, 0, comm);
  return rows;
}

struct Outbox {
  MPI_Datatype triple;
  std::map<int, std::vector<double>> leaving;

  Outbox() { MPI_Type_contiguous(3, MPI_DOUBLE, &triple); }
  ~Outbox() { MPI_Type_free(&triple); }
  void flush() {
    for (auto &entry : leaving)
      MPI_Send(entry.second.data(), entry.second.size() / 3, triple, entry.first, 0, MPI_COMM_WORLD); // warn: uncommitted
  }
};

void sendOrigin(int to) {
  Outbox out;
  out.leaving[to].resize(3);
  out.flush();
}

void cachesEachWidth(double *grid) {
  std::map<int, MPI_Datatype> columns;
  for (int step = 0; step < 6; ++step) {
    const int width = 1 + step % 3;
    if (!columns.count(width)) {
      MPI_Type_vector(16, width, 32, MPI_DOUBLE, &columns[width]);
      MPI_Type_commit(&columns[width]);
    }
    MPI_Bcast(grid, 1, columns[width], 0, MPI_COMM_WORLD);
  }
  for (auto &entry : columns)
    MPI_Type_free(&entry.second);
}
