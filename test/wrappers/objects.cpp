// RUN: %check %s -std=c++17
// Chains of calls, destructors and factories each have a place of their own.
#include <memory>
#include <mpi.h>

struct Stream {
  Stream &put(void *data, MPI_Datatype type) {
    MPI_Send(data, 1, type, 1, 0, MPI_COMM_WORLD);
    return *this;
  }
};

void chain(Stream &out, int count, double time, double step) {
  out.put(&count, MPI_INT)
      .put(&time, MPI_INT)  // warn: buffer-type "'&time'"
      .put(&step, MPI_INT); // warn: buffer-type "'&step'"
}

struct Farewell {
  Farewell(void *data, MPI_Datatype type) : data(data), type(type) {}
  ~Farewell() { MPI_Bcast(data, 1, type, 0, MPI_COMM_WORLD); }
  void *data;
  MPI_Datatype type;
};

void scopes(int count, double time, double step) {
  const Farewell right(&count, MPI_INT);
  const Farewell wrong(&time, MPI_INT); // warn: buffer-type "'double'"
  auto *late = new Farewell(&step, MPI_INT);
  delete late; // warn: buffer-type "'double'"
}

struct Greeting {
  Greeting(void *data, MPI_Datatype type) {
    MPI_Bcast(data, 1, type, 0, MPI_COMM_WORLD);
  }
};

void factories(int count, double time) {
  auto right = std::make_unique<Greeting>(&count, MPI_INT);
  auto wrong = std::make_unique<Greeting>(&time, MPI_INT); // warn: buffer-type
}

class Field {
public:
  Field(double *values, MPI_Datatype type) : values(values), type(type) {}
  void share() { MPI_Bcast(values, 1, type, 0, MPI_COMM_WORLD); }

private:
  double *values;
  MPI_Datatype type;
};

// Both are wrong, but the member would be right with another argument.
void fields(double *density, double *pressure) {
  Field first(density, MPI_FLOAT), second(pressure, MPI_FLOAT);
  first.share();  // warn: buffer-type "'double'"
  second.share(); // warn: buffer-type "'double'"
}

class Halo {
public:
  Halo() {
    MPI_Type_contiguous(4, MPI_INT, &row);
    MPI_Type_commit(&row);
  }
  void send(int *cells) { MPI_Send(cells, 1, row, 1, 0, MPI_COMM_WORLD); }
  void release() { MPI_Type_free(&row); }

private:
  MPI_Datatype row;
};

void order(int *cells) {
  Halo halo;
  halo.send(cells);
  halo.release();
  halo.send(cells); // warn: invalid-handle "after it was freed"
}
