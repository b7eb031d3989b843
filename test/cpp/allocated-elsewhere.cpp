// Members that a constructor or another method gives their length.
// RUN: %check --default-only %s

#include <memory>
#include <mpi.h>
#include <vector>

struct Mesh {
  int Cells;
};

class Solver {
public:
  Solver(Mesh *On, int Width);
  virtual ~Solver() = default;
  virtual void allocate();
  std::vector<double> &lent() { return Lent; }
  void note(double Value);
  void share(MPI_Comm Comm);

private:
  Mesh *On;
  int Width;
  double *Row, *PerCell = nullptr;
  std::unique_ptr<double[]> Owned;
  std::vector<double> Sized, Growing, Lent;
};

Solver::Solver(Mesh *On, int Width)
    : On(On), Width(Width), Row(new double[Width]), Owned(new double[Width]),
      Growing(Width), Lent(Width) {}

void Solver::allocate() {
  const int Count = On->Cells;
  PerCell = new double[Count + 1];
  Sized.resize(Width);
}

void Solver::note(double Value) { Growing.push_back(Value); }

void Solver::share(MPI_Comm Comm) {
  allocate();
  MPI_Bcast(Row, Width, MPI_DOUBLE, 0, Comm);
  MPI_Bcast(Row, Width + 1, MPI_DOUBLE, 0, Comm); // warn: buffer-overrun
  MPI_Bcast(&PerCell[1], On->Cells, MPI_DOUBLE, 0, Comm);
  // warn+1: buffer-overrun
  MPI_Bcast(&PerCell[2], On->Cells, MPI_DOUBLE, 0, Comm);
  MPI_Bcast(Owned.get(), Width, MPI_DOUBLE, 0, Comm);
  // warn+1: buffer-overrun
  MPI_Bcast(Owned.get(), 2 * Width, MPI_DOUBLE, 0, Comm);
  MPI_Bcast(Sized.data(), Width, MPI_DOUBLE, 0, Comm);
  // warn+1: buffer-overrun
  MPI_Bcast(Sized.data(), Width + 1, MPI_DOUBLE, 0, Comm);
  MPI_Bcast(Lent.data(), Width + 1, MPI_DOUBLE, 0, Comm);
  MPI_Bcast(Growing.data(), Width + 1, MPI_DOUBLE, 0, Comm);
}
