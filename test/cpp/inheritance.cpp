// RUN: %check %s -std=c++17
#include <mpi.h>

struct Point {
  double x[3];
};
struct Particle : Point {
  double mass;
};

// The base and the member are four doubles in a row.
void base_and_member(Particle *particles, MPI_Comm comm) {
  MPI_Datatype type;
  MPI_Type_contiguous(4, MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(particles, 10, type, 0, comm);
  MPI_Type_free(&type);
}

void array_of_derived_with_type_of_base(MPI_Comm comm) {
  Particle particles[10] = {};
  MPI_Datatype point;
  MPI_Type_contiguous(sizeof(Point), MPI_BYTE, &point);
  MPI_Type_commit(&point);
  MPI_Bcast(particles, 10, point, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&point);
}

struct Tagged {
  int id;
};
struct Atom : Tagged, Point {};

// The conversion to the second base moves the pointer.
void second_base(MPI_Comm comm) {
  Atom atom{};
  Point *position = &atom;
  MPI_Bcast(position, 3, MPI_DOUBLE, 0, comm);
}

struct Shape {
  virtual ~Shape() = default;
  double centre[2] = {};
};

void data_assumed_at_offset_zero(Shape &shape, MPI_Comm comm) {
  MPI_Datatype type;
  MPI_Type_contiguous(2, MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(&shape, 1, type, 0, comm); // warn: pointer-member
  MPI_Type_free(&type);
}

// Measured addresses step over the pointer to the virtual table.
void measured_past_the_vptr(Shape &shape, MPI_Comm comm) {
  int length = 2;
  MPI_Aint base, offset;
  MPI_Datatype element = MPI_DOUBLE, type;
  MPI_Get_address(&shape, &base);
  MPI_Get_address(shape.centre, &offset);
  offset -= base;
  MPI_Type_create_struct(1, &length, &offset, &element, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(&shape, 1, type, 0, comm);
  MPI_Type_free(&type);
}

namespace {
struct Field {
  virtual MPI_Datatype element() const { return MPI_DOUBLE; }
};
struct FloatField : Field {
  float values[8] = {};
  MPI_Datatype element() const override { return MPI_FLOAT; }
};
struct MaskField : Field {
  int values[16] = {};
};

struct Owner {
  MPI_Datatype type = MPI_DATATYPE_NULL;
  ~Owner() { MPI_Type_free(&type); }
};
struct Column : Owner {
  Column() {
    MPI_Type_vector(4, 1, 4, MPI_INT, &type);
    MPI_Type_commit(&type);
  }
};
} // namespace

// The call reaches the override.
void overridden(MPI_Comm comm) {
  FloatField field;
  const Field &base = field;
  MPI_Bcast(field.values, 8, base.element(), 0, comm);
}

void override_forgotten(MPI_Comm comm) {
  MaskField field;
  MPI_Bcast(field.values, 8, field.element(), 0, comm); // warn: buffer-type
}

// The base frees what the derived class built.
void freed_by_base(int *board, MPI_Comm comm) {
  Column column;
  MPI_Bcast(board, 1, column.type, 0, comm);
}
