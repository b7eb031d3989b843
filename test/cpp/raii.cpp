// RUN: %check %s -std=c++17
#include <memory>
#include <mpi.h>
#include <utility>

namespace {
class Row {
public:
  explicit Row(int n) {
    MPI_Type_contiguous(n, MPI_DOUBLE, &type_);
    MPI_Type_commit(&type_);
  }
  Row(Row &&other) noexcept : type_(std::exchange(other.type_, MPI_DATATYPE_NULL)) {}
  ~Row() {
    if (type_ != MPI_DATATYPE_NULL)
      MPI_Type_free(&type_);
  }
  MPI_Datatype get() const { return type_; }

private:
  MPI_Datatype type_ = MPI_DATATYPE_NULL;
};

struct Copyable {
  MPI_Datatype type;
  Copyable() { MPI_Type_contiguous(2, MPI_INT, &type); }
  ~Copyable() { MPI_Type_free(&type); } // warn: invalid-handle
};

struct NoDestructor {
  MPI_Datatype type;
  NoDestructor() {
    MPI_Type_contiguous(3, MPI_FLOAT, &type); // warn: leak
    MPI_Type_commit(&type);
  }
};

struct Late {
  MPI_Datatype type;
  Late() { MPI_Type_contiguous(4, MPI_INT, &type); }
  ~Late() { MPI_Type_free(&type); } // warn: invalid-handle
};

class Halo {
public:
  Halo() { MPI_Type_vector(8, 1, 8, MPI_DOUBLE, &column_); }
  ~Halo() { MPI_Type_free(&column_); }
  void share(double *grid, MPI_Comm comm) const {
    MPI_Bcast(grid, 1, column_, 0, comm); // warn: uncommitted
  }

private:
  MPI_Datatype column_;
};

struct Solver {
  Row row{8};
  double values[8] = {};
};
} // namespace

// The destructor frees the type on both ways out.
void scoped(double *values, bool skip, MPI_Comm comm) {
  Row row(4);
  if (skip)
    return;
  MPI_Bcast(values, 1, row.get(), 0, comm);
}

// A temporary lives until the call has returned.
void temporary(double *values, MPI_Comm comm) { MPI_Bcast(values, 1, Row(4).get(), 0, comm); }

void handle_outlives_temporary(double *values, MPI_Comm comm) {
  MPI_Datatype type = Row(4).get();
  MPI_Bcast(values, 1, type, 0, comm); // warn: invalid-handle
}

// After a move there is still one owner.
void moved(double *values, MPI_Comm comm) {
  Row first(4);
  Row second(std::move(first));
  MPI_Bcast(values, 1, second.get(), 0, comm);
}

void used_after_move(double *values, MPI_Comm comm) {
  Row first(4);
  Row second(std::move(first));
  MPI_Bcast(values, 1, first.get(), 0, comm); // warn: invalid-handle
}

void copy_frees_again() {
  Copyable original;
  Copyable copy = original;
}

void owner_without_destructor(float *xyz, MPI_Comm comm) {
  NoDestructor point;
  MPI_Bcast(xyz, 1, point.type, 0, comm);
}

void destroyed_after_finalize() {
  Late late;
  MPI_Finalize();
}

// The inner scope ends first.
void destroyed_before_finalize() {
  { Row row(4); }
  MPI_Finalize();
}

void constructor_forgets_commit(double *grid, MPI_Comm comm) { Halo().share(grid, comm); }

// The implicit destructor runs the member's destructor.
void handle_as_member(MPI_Comm comm) {
  Solver solver;
  MPI_Bcast(solver.values, 1, solver.row.get(), 0, comm);
}

// The smart pointer destroys the owner.
void owner_on_the_heap(double *values, MPI_Comm comm) {
  auto row = std::make_unique<Row>(4);
  MPI_Bcast(values, 1, row->get(), 0, comm);
}

void deleted_too_early(double *values, MPI_Comm comm) {
  Row *row = new Row(4);
  MPI_Datatype type = row->get();
  delete row;
  MPI_Bcast(values, 1, type, 0, comm); // warn: invalid-handle
}
