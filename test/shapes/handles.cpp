// RUN: %check --default-only %s -std=c++17
// Handles in classes and traits, each with a faulty and a right use.
#include <mpi.h>
#include <vector>

class Halo {
public:
  explicit Halo(int n) : values(n), owners(n) {
    MPI_Type_contiguous(n, MPI_DOUBLE, &row);
    MPI_Type_commit(&row);
  }
  ~Halo() { MPI_Type_free(&row); }
  void member_faulty(MPI_Comm comm);
  void member_right(MPI_Comm comm);

private:
  std::vector<double> values;
  std::vector<int> owners;
  MPI_Datatype row;
};

void Halo::member_faulty(MPI_Comm comm) {
  MPI_Bcast(owners.data(), 1, row, 0, comm); // warn: buffer-type
}

// The member holds what the constructor stores in it.
void Halo::member_right(MPI_Comm comm) { MPI_Bcast(values.data(), 1, row, 0, comm); }

class Tuple {
public:
  Tuple(int n, MPI_Datatype element) {
    MPI_Type_contiguous(n, element, &handle);
    MPI_Type_commit(&handle);
  }
  Tuple(const Tuple &) = delete;
  ~Tuple() { MPI_Type_free(&handle); }
  operator MPI_Datatype() const { return handle; }

private:
  MPI_Datatype handle;
};

void owner_faulty(float *x, MPI_Comm comm) {
  Tuple triple(3, MPI_DOUBLE);
  MPI_Bcast(x, 1, triple, 0, comm); // warn: buffer-type
}

// Each object has its own handle, and a temporary outlives the call.
void owner_right(float *x, int *ids, MPI_Comm comm) {
  Tuple triple(3, MPI_FLOAT);
  MPI_Bcast(ids, 1, Tuple(2, MPI_INT), 0, comm);
  MPI_Bcast(x, 1, triple, 0, comm);
}

template <typename T> MPI_Datatype type_of();
template <> MPI_Datatype type_of<int>() { return MPI_INT; }
template <> MPI_Datatype type_of<double>() { return MPI_DOUBLE; }
template <> MPI_Datatype type_of<long>() { return MPI_INT; }

void trait_faulty(long &cells, MPI_Comm comm) {
  MPI_Bcast(&cells, 1, type_of<long>(), 0, comm); // warn: buffer-type
}

template <typename T> void share(T &value, MPI_Comm comm) {
  MPI_Bcast(&value, 1, type_of<T>(), 0, comm);
}

// The faulty specialisation is not among those used.
void trait_right(int &steps, double &dt, MPI_Comm comm) {
  share(steps, comm);
  share(dt, comm);
}

template <int N> MPI_Datatype doubles() {
  static const MPI_Datatype cached = [] {
    MPI_Datatype type;
    MPI_Type_contiguous(N, MPI_DOUBLE, &type);
    MPI_Type_commit(&type);
    return type;
  }();
  return cached;
}

void cached_trait_faulty(MPI_Comm comm) {
  double stress[6] = {};
  MPI_Bcast(stress, 1, doubles<9>(), 0, comm); // warn: buffer-overrun
}

// Each instantiation has its own static.
void cached_trait_right(MPI_Comm comm) {
  double stress[6] = {}, gradient[9] = {};
  MPI_Bcast(gradient, 1, doubles<9>(), 0, comm);
  MPI_Bcast(stress, 1, doubles<6>(), 0, comm);
}

struct Registry {
  static MPI_Datatype index_pair;
  static void init();
};

MPI_Datatype Registry::index_pair = MPI_DATATYPE_NULL;

void Registry::init() {
  MPI_Type_contiguous(2, MPI_INT, &index_pair);
  MPI_Type_commit(&index_pair);
}

void static_member_faulty(long *edge, MPI_Comm comm) {
  MPI_Bcast(edge, 1, Registry::index_pair, 0, comm); // warn: buffer-type
}

// The null initialiser is replaced before any use.
void static_member_right(int *edge, MPI_Comm comm) {
  MPI_Bcast(edge, 1, Registry::index_pair, 0, comm);
}

void capture_faulty(double *u, MPI_Comm comm) {
  MPI_Datatype type = MPI_FLOAT;
  auto send = [=] { MPI_Send(u, 4, type, 1, 0, comm); }; // warn: buffer-type
  type = MPI_DOUBLE;
  send();
}

// A capture by reference sees the later value.
void capture_right(double *u, MPI_Comm comm) {
  MPI_Datatype type = MPI_FLOAT;
  auto send = [&] { MPI_Send(u, 4, type, 1, 0, comm); };
  type = MPI_DOUBLE;
  send();
}

class Faces {
public:
  explicit Faces(int n);
  void share(int face, float *narrow, double *wide, MPI_Comm comm) const;

private:
  std::vector<MPI_Datatype> types;
};

Faces::Faces(int n) : types(n) {
  for (int face = 0; face < n; ++face) {
    MPI_Type_contiguous(face + 1, MPI_FLOAT, &types[face]);
    MPI_Type_commit(&types[face]);
  }
}

void Faces::share(int face, float *narrow, double *wide, MPI_Comm comm) const {
  MPI_Bcast(narrow, 1, types[face], 0, comm);
  MPI_Bcast(wide, 1, types[face], 0, comm); // warn(openmpi): buffer-type
}
