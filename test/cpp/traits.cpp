// RUN: %check --default-only %s -std=c++17
#include <cstddef>
#include <mpi.h>
#include <type_traits>

template <typename T> struct MpiType;
template <> struct MpiType<int> {
  static MPI_Datatype get() { return MPI_INT; }
};
template <> struct MpiType<std::size_t> {
  static MPI_Datatype get() { return MPI_UNSIGNED; }
};

template <typename T> void share(T &value, MPI_Comm comm) {
  MPI_Bcast(&value, 1, MpiType<T>::get(), 0, comm); // warn: buffer-type
}

// This specialisation is right.
void share_steps(int &steps, MPI_Comm comm) { share(steps, comm); }

void share_length(std::size_t &length, MPI_Comm comm) {
  share(length, comm); // note: "in instantiation"
}

template <typename T> MPI_Datatype by_kind() {
  if constexpr (std::is_same_v<T, float>)
    return MPI_FLOAT;
  else if constexpr (std::is_floating_point_v<T>)
    return MPI_DOUBLE;
  else
    return MPI_INT;
}

// Only the branch that is kept counts.
void kinds_that_are_listed(float &f, double &d, int &i, MPI_Comm comm) {
  MPI_Bcast(&f, 1, by_kind<float>(), 0, comm);
  MPI_Bcast(&d, 1, by_kind<double>(), 0, comm);
  MPI_Bcast(&i, 1, by_kind<int>(), 0, comm);
}

template <typename T> void largest(T &value, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, by_kind<T>(), MPI_MAX, comm); // warn: buffer-type
}

void kind_that_falls_through(long &cells, MPI_Comm comm) {
  largest(cells, comm); // note: "in instantiation"
}

template <typename T> MPI_Datatype bytes_of() {
  static MPI_Datatype type = MPI_DATATYPE_NULL;
  if (type == MPI_DATATYPE_NULL) {
    MPI_Type_contiguous(sizeof(T), MPI_BYTE, &type);
    MPI_Type_commit(&type);
  }
  return type;
}

struct Cell {
  double density, pressure;
};
struct Face {
  double area, normal[3];
};

// Each instantiation has its own static, which is built once.
void cached_for_each_type(Cell *cells, Face *faces, MPI_Comm comm) {
  MPI_Bcast(cells, 10, bytes_of<Cell>(), 0, comm);
  MPI_Bcast(faces, 10, bytes_of<Face>(), 0, comm);
}

void cached_type_in_a_sum(Cell &cell, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, &cell, 1, bytes_of<Cell>(), MPI_SUM, comm); // warn: reduction-op
}

static MPI_Datatype cell_type() {
  static const MPI_Datatype type = [] {
    MPI_Datatype made;
    MPI_Type_contiguous(2, MPI_DOUBLE, &made);
    return made;
  }();
  return type;
}

void static_never_committed(Cell &cell, MPI_Comm comm) {
  MPI_Bcast(&cell, 1, cell_type(), 0, comm); // warn: uncommitted
}

static MPI_Datatype datatype_of(const float *) { return MPI_FLOAT; }
static MPI_Datatype datatype_of(const double *) { return MPI_DOUBLE; }

// Overloading picks the right type.
void by_overload(float *f, double *d, MPI_Comm comm) {
  MPI_Bcast(f, 4, datatype_of(f), 0, comm);
  MPI_Bcast(d, 4, datatype_of(d), 0, comm);
}

void overload_of_the_other_buffer(float *f, double *d, MPI_Comm comm) {
  MPI_Bcast(f, 4, datatype_of(d), 0, comm); // warn: buffer-type
}
