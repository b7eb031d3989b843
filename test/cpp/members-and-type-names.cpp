// RUN: %check --default-only %s -std=c++20
#include <array>
#include <cstdint>
#include <memory>
#include <mpi.h>
#include <span>
#include <string>
#include <typeinfo>
#include <vector>

template <typename T> MPI_Datatype byTypeId() {
  if (typeid(T) == typeid(double))
    return MPI_DOUBLE;
  return MPI_INT;
}

void typeIds(double *time, int *step, long *cells) {
  MPI_Bcast(time, 1, byTypeId<double>(), 0, MPI_COMM_WORLD);
  MPI_Bcast(step, 1, byTypeId<int>(), 0, MPI_COMM_WORLD);
  MPI_Bcast(cells, 1, byTypeId<long>(), 0, MPI_COMM_WORLD); // warn: buffer-type
}

// The comparison is not evaluated, so neither branch is believed.
static MPI_Datatype byName(const std::string &name) {
  return name == "int" ? MPI_INT : MPI_DOUBLE;
}

void names(double *time) { MPI_Bcast(time, 1, byName("double"), 0, MPI_COMM_WORLD); }

struct Probe {
  double depth;
  int id;
};

template <typename Member> MPI_Aint offsetOf(Member Probe::*member) {
  Probe sample{};
  return reinterpret_cast<char *>(&(sample.*member)) - reinterpret_cast<char *>(&sample);
}

void memberPointers(MPI_Datatype *right, MPI_Datatype *wrong) {
  const int lengths[] = {1, 1};
  const MPI_Aint places[] = {offsetOf(&Probe::depth), offsetOf(&Probe::id)};
  const MPI_Datatype fitting[] = {MPI_DOUBLE, MPI_INT}, stale[] = {MPI_FLOAT, MPI_INT};
  MPI_Type_create_struct(2, lengths, places, fitting, right);
  MPI_Type_create_struct(2, lengths, places, stale, wrong); // warn: layout-mismatch "'depth'"
}

void partsOfSpans() {
  std::array<double, 12> all{};
  MPI_Send(std::span(all).subspan(4).data(), 8, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
  MPI_Send(std::span(all).last(8).data(), 9, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD); // warn: buffer-overrun
}

void swapped() {
  std::vector<double> few(2), many(8);
  few.swap(many);
  MPI_Bcast(few.data(), 8, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  MPI_Bcast(many.data(), 8, MPI_DOUBLE, 0, MPI_COMM_WORLD); // warn: buffer-overrun
}

enum class Cell : std::uint8_t { Fluid, Wall };

void smallEnums(std::vector<Cell> &cells) {
  MPI_Bcast(cells.data(), cells.size(), MPI_INT, 0, MPI_COMM_WORLD); // warn: buffer-type
}

class Halo {
public:
  explicit Halo(int n);
  void exchange(double *field);

private:
  MPI_Datatype faces[2];
};

Halo::Halo(int n) {
  MPI_Type_contiguous(n, MPI_DOUBLE, &faces[0]);
  MPI_Type_vector(n, 1, n, MPI_DOUBLE, &faces[1]);
  MPI_Type_commit(&faces[0]);
  MPI_Type_commit(&faces[0]);
}

void Halo::exchange(double *field) {
  MPI_Bcast(field, 1, faces[0], 0, MPI_COMM_WORLD);
  MPI_Bcast(field, 1, faces[1], 0, MPI_COMM_WORLD); // warn: uncommitted
}

struct Owner {
  Owner() { MPI_Type_contiguous(2, MPI_INT, &type); }
  ~Owner() { MPI_Type_free(&type); }
  MPI_Datatype type;
};

int main() {
  MPI_Init(nullptr, nullptr);
  auto owner = std::make_unique<Owner>();
  owner = nullptr;
  MPI_Finalize();
}
