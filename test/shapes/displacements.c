// RUN: %check %s
// The ways in which programs compute displacements, each faulty and right.
#include <mpi.h>
#include <stddef.h>

typedef struct {
  int cell;
  double position[3];
  float weight;
} Marker;

static const int lengths[3] = {1, 3, 1};

void differences_faulty(MPI_Datatype *out) {
  Marker m;
  MPI_Aint base, cell, position, weight;
  MPI_Get_address(&m, &base);
  MPI_Get_address(&m.cell, &cell);
  MPI_Get_address(m.position, &position);
  MPI_Get_address(&m.weight, &weight);
  MPI_Aint at[] = {cell - base, weight - base, position - base};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_FLOAT};
  MPI_Type_create_struct(3, lengths, at, types, out); // warn: layout-mismatch warn: layout-mismatch
}

// The differences are in the order of the types.
void differences_right(MPI_Datatype *out) {
  Marker m;
  MPI_Aint base, cell, position, weight;
  MPI_Get_address(&m, &base);
  MPI_Get_address(&m.cell, &cell);
  MPI_Get_address(m.position, &position);
  MPI_Get_address(&m.weight, &weight);
  MPI_Aint at[] = {cell - base, MPI_Aint_diff(position, base), weight - base};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_FLOAT};
  MPI_Type_create_struct(3, lengths, at, types, out);
}

void pointer_arithmetic_faulty(Marker *m, MPI_Datatype *out) {
  MPI_Aint at[] = {0, (char *)m->position - (char *)m, (char *)&m->weight - (char *)m};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_INT};
  MPI_Type_create_struct(3, lengths, at, types, out); // warn: layout-mismatch
}

// A home-made offsetof works as the real one.
void pointer_arithmetic_right(Marker *m, MPI_Datatype *out) {
  MPI_Aint at[] = {0, (char *)m->position - (char *)m, (MPI_Aint) & ((Marker *)0)->weight};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_FLOAT};
  MPI_Type_create_struct(3, lengths, at, types, out);
}

static void send_with(Marker *m, const MPI_Aint *at, MPI_Comm comm) {
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_FLOAT}, type;
  MPI_Type_create_struct(3, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Send(m, 1, type, 1, 0, comm);
  MPI_Type_free(&type);
}

void sum_of_sizes_faulty(Marker *m, MPI_Comm comm) {
  MPI_Aint at[] = {0, sizeof(int), sizeof(int) + 3 * sizeof(double)};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_FLOAT}, type;
  MPI_Type_create_struct(3, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Send(m, 1, type, 1, 0, comm); // warn: layout-mismatch warn: layout-mismatch
  MPI_Type_free(&type);
}

// The sum allows for the padding after the int.
void sum_of_sizes_right(Marker *m, MPI_Comm comm) {
  const size_t align = _Alignof(double);
  MPI_Aint at[3] = {0};
  at[1] = (sizeof m->cell + align - 1) / align * align;
  at[2] = at[1] + sizeof m->position;
  send_with(m, at, comm);
}

void sum_of_extents_faulty(Marker *m, MPI_Comm comm) {
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_FLOAT}, type;
  MPI_Aint at[3] = {0}, lb, extent;
  for (int i = 1; i < 3; i++) {
    MPI_Type_get_extent(types[i - 1], &lb, &extent);
    at[i] = at[i - 1] + lengths[i - 1] * extent;
  }
  MPI_Type_create_struct(3, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(m, 1, type, 0, comm); // warn: layout-mismatch warn: layout-mismatch
  MPI_Type_free(&type);
}

// The int and its padding take the room of one double.
void sum_of_extents_right(Marker *m, MPI_Comm comm) {
  int size;
  MPI_Type_size(MPI_DOUBLE, &size);
  MPI_Aint at[] = {0, size, 4 * size};
  send_with(m, at, comm);
}

void bottom_faulty(MPI_Comm comm) {
  int cell = 0;
  float position[3] = {0}, weight = 0;
  MPI_Aint at[3];
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_FLOAT}, type;
  MPI_Get_address(&cell, &at[0]);
  MPI_Get_address(position, &at[1]);
  MPI_Get_address(&weight, &at[2]);
  MPI_Type_create_struct(3, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(MPI_BOTTOM, 1, type, 0, comm); // warn: buffer-type
  MPI_Type_free(&type);
}

// Each address is that of a variable of the block's type.
void bottom_right(MPI_Comm comm) {
  int cell = 0;
  double position[3] = {0};
  float weight = 0;
  MPI_Aint at[3];
  MPI_Get_address(&cell, &at[0]);
  MPI_Get_address(position, &at[1]);
  MPI_Get_address(&weight, &at[2]);
  send_with(MPI_BOTTOM, at, comm);
}

// Element 0 becomes zero first, so the others stay absolute.
void subtracted_in_place_faulty(Marker *m, MPI_Comm comm) {
  MPI_Aint at[3];
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_FLOAT}, type;
  MPI_Get_address(&m->cell, at);
  MPI_Get_address(m->position, at + 1);
  MPI_Get_address(&m->weight, at + 2);
  for (int i = 0; i < 3; i++)
    at[i] -= at[0];
  MPI_Type_create_struct(3, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Send(m, 1, type, 1, 0, comm); // warn: absolute-address
  MPI_Type_free(&type);
}

// Counting down leaves element 0 for last.
void subtracted_in_place_right(Marker *m, MPI_Comm comm) {
  MPI_Aint at[3];
  MPI_Get_address(&m->cell, at);
  MPI_Get_address(m->position, at + 1);
  MPI_Get_address(&m->weight, at + 2);
  for (int i = 2; i >= 0; i--)
    at[i] -= at[0];
  send_with(m, at, comm);
}

// The temporary is not refreshed for the last member.
void one_temporary_faulty(Marker *m, MPI_Datatype *out) {
  MPI_Aint base, here, at[3] = {0};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_FLOAT};
  MPI_Get_address(m, &base);
  MPI_Get_address(m->position, &here);
  at[1] = here - base;
  at[2] = here - base;
  MPI_Type_create_struct(3, lengths, at, types, out); // warn: layout-mismatch
}

// Each difference takes the temporary's value at that moment.
void one_temporary_right(Marker *m, MPI_Comm comm) {
  MPI_Aint base, here, at[3] = {0};
  MPI_Get_address(m, &base);
  MPI_Get_address(m->position, &here);
  at[1] = here - base;
  MPI_Get_address(&m->weight, &here);
  at[2] = here - base;
  send_with(m, at, comm);
}

void out_pointer_in_a_loop_faulty(Marker *m, MPI_Datatype *out) {
  void *members[] = {&m->weight, m->position, &m->cell};
  MPI_Aint base, at[3];
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_FLOAT};
  MPI_Get_address(m, &base);
  for (int i = 0; i < 3; i++) {
    MPI_Get_address(members[i], at + i);
    *(at + i) -= base;
  }
  MPI_Type_create_struct(3, lengths, at, types, out); // warn: layout-mismatch warn: layout-mismatch
}

// The table lists the members in the order of the types.
void out_pointer_in_a_loop_right(Marker *m, MPI_Comm comm) {
  void *members[] = {&m->cell, m->position, &m->weight};
  MPI_Aint base, at[3], *next = at;
  MPI_Get_address(m, &base);
  for (int i = 0; i < 3; i++) {
    MPI_Get_address(members[i], next);
    *next++ -= base;
  }
  send_with(m, at, comm);
}
