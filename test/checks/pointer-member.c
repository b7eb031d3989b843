// RUN: %check %s
// Typemaps that lie on a pointer, or reach through one.
#include <mpi.h>
#include <stddef.h>
#include <stdlib.h>

struct row {
  int length;
  double *values;
};

struct job {
  long id;
  char *name;
  double cost;
};

struct block {
  int level;
  struct row diagonal;
};

struct kernel {
  double width;
  double (*shape)(double);
};

struct fields {
  int step;
  float *component[3];
};

void pointer_as_inline_array(MPI_Datatype *out) {
  int lengths[] = {1, 10};
  MPI_Aint at[] = {offsetof(struct row, length), offsetof(struct row, values)};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE};
  MPI_Type_create_struct(2, lengths, at, types, out); // warn: pointer-member
}

// Any length but zero puts a double on the pointer.
void length_from_the_record(struct row *r, MPI_Comm comm) {
  int lengths[] = {1, r->length};
  MPI_Aint base, at[2];
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE}, type;
  MPI_Get_address(r, &base);
  MPI_Get_address(&r->length, &at[0]);
  MPI_Get_address(&r->values, &at[1]);
  at[0] = MPI_Aint_diff(at[0], base);
  at[1] = MPI_Aint_diff(at[1], base);
  MPI_Type_create_struct(2, lengths, at, types, &type); // warn: pointer-member
  MPI_Type_commit(&type);
  MPI_Send(r, 1, type, 1, 0, comm);
  MPI_Type_free(&type);
}

void string_as_inline_characters(MPI_Datatype *out) {
  int lengths[] = {1, 8, 1};
  MPI_Aint at[] = {offsetof(struct job, id), offsetof(struct job, name), offsetof(struct job, cost)};
  MPI_Datatype types[] = {MPI_LONG, MPI_CHAR, MPI_DOUBLE};
  MPI_Type_create_struct(3, lengths, at, types, out); // warn: pointer-member
}

void pointer_in_a_nested_record(MPI_Datatype *out) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {offsetof(struct block, level), offsetof(struct block, diagonal.values)};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE};
  MPI_Type_create_struct(2, lengths, at, types, out); // warn: pointer-member
}

void array_of_pointers(MPI_Datatype *out) {
  int lengths[] = {1, 3};
  MPI_Aint at[] = {offsetof(struct fields, step), offsetof(struct fields, component)};
  MPI_Datatype types[] = {MPI_INT, MPI_FLOAT};
  MPI_Type_create_struct(2, lengths, at, types, out); // warn: pointer-member
}

void literal_offsets(struct row *r, MPI_Comm comm) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {0, 8};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE}, type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Recv(r, 1, type, 0, 0, comm, MPI_STATUS_IGNORE); // warn: pointer-member
  MPI_Type_free(&type);
}

void contiguous_reaches_a_function_pointer(struct kernel *k, MPI_File file) {
  MPI_Datatype type;
  MPI_Type_contiguous(2, MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  MPI_File_write(file, k, 1, type, MPI_STATUS_IGNORE); // warn: pointer-member
  MPI_Type_free(&type);
}

void predefined_count_reaches_a_pointer(struct job *j, MPI_Comm comm) {
  MPI_Bcast(j, 2, MPI_LONG, 0, comm); // warn: pointer-member
}

// The type holds the distance from this row to its own values.
static MPI_Datatype describe(struct row *r) {
  int lengths[] = {1, 4};
  MPI_Aint base, at[2] = {0};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE}, type;
  MPI_Get_address(r, &base);
  MPI_Get_address(r->values, &at[1]);
  at[1] -= base;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  return type;
}

void used_with_another_object(MPI_Comm comm) {
  struct row sent = {4, calloc(4, sizeof(double))}, received = {4, calloc(4, sizeof(double))};
  MPI_Datatype type = describe(&sent);
  MPI_Send(&sent, 1, type, 1, 0, comm);
  MPI_Recv(&received, 1, type, 1, 1, comm, MPI_STATUS_IGNORE); // warn: pointer-member
  MPI_Type_free(&type);
  free(sent.values);
  free(received.values);
}

void used_with_a_whole_array(MPI_Comm comm) {
  struct row rows[3];
  for (int i = 0; i < 3; i++)
    rows[i] = (struct row){4, calloc(4, sizeof(double))};
  MPI_Datatype type = describe(&rows[0]);
  MPI_Send(rows, 3, type, 1, 0, comm); // warn: pointer-member
  MPI_Type_free(&type);
  for (int i = 0; i < 3; i++)
    free(rows[i].values);
}

void raw_pointer_among_bytes(struct job *j, MPI_Comm comm) {
  MPI_Bcast(j, sizeof *j, MPI_BYTE, 0, comm); // strict: pointer-member
}

void raw_pointer_in_a_byte_type(struct block *blocks, int n, MPI_Comm comm) {
  MPI_Datatype type;
  MPI_Type_contiguous(sizeof *blocks, MPI_BYTE, &type);
  MPI_Type_commit(&type);
  MPI_Send(blocks, n, type, 1, 0, comm); // strict: pointer-member
  MPI_Type_free(&type);
}

// The blocks step over the pointer.
void pointer_left_out(struct job *jobs, MPI_Comm comm) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {offsetof(struct job, id), offsetof(struct job, cost)};
  MPI_Datatype types[] = {MPI_LONG, MPI_DOUBLE}, type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(jobs, 5, type, 0, comm);
  MPI_Type_free(&type);
}

// The values travel in a message of their own.
void length_then_values(struct row *r, MPI_Comm comm) {
  MPI_Bcast(&r->length, 1, MPI_INT, 0, comm);
  MPI_Bcast(r->values, r->length, MPI_DOUBLE, 0, comm);
}

// Each object has a type of its own.
void a_type_for_each_object(struct row *rows, int n, MPI_Comm comm) {
  for (int i = 0; i < n; i++) {
    MPI_Datatype type = describe(&rows[i]);
    MPI_Send(&rows[i], 1, type, 1, i, comm);
    MPI_Type_free(&type);
  }
}

// The two parameters may be one object.
void possibly_the_same_object(struct row *model, struct row *r, MPI_Comm comm) {
  MPI_Datatype type = describe(model);
  MPI_Send(r, 1, type, 1, 0, comm);
  MPI_Type_free(&type);
}

// The bytes end before the pointer.
void leading_bytes(struct kernel *k, MPI_Comm comm) {
  MPI_Bcast(k, offsetof(struct kernel, shape), MPI_BYTE, 0, comm);
}

// A block of no length covers nothing.
void empty_block(MPI_Datatype *out) {
  int lengths[] = {1, 0};
  MPI_Aint at[] = {offsetof(struct row, length), offsetof(struct row, values)};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE};
  MPI_Type_create_struct(2, lengths, at, types, out);
}

// The buffer is what the member points to.
void through_an_array_of_pointers(struct fields *f, int n, MPI_Comm comm) {
  for (int c = 0; c < 3; c++)
    MPI_Bcast(f->component[c], n, MPI_FLOAT, 0, comm);
}

struct slot {
  int used;
  union {
    struct slot *next_free;
    double value;
  };
};

// The union also has a member that fits.
void pointer_shares_a_union(MPI_Datatype *out) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {offsetof(struct slot, used), offsetof(struct slot, value)};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE};
  MPI_Type_create_struct(2, lengths, at, types, out);
}

void unsigned_text(MPI_Datatype *out) {
  struct label { int id; unsigned char *text; };
  const int lengths[2] = {1, 4};
  const MPI_Aint at[2] = {offsetof(struct label, id), offsetof(struct label, text)};
  const MPI_Datatype types[2] = {MPI_INT, MPI_UINT8_T};
  MPI_Type_create_struct(2, lengths, at, types, out); // warn: pointer-member
}
