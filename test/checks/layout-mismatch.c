// RUN: %check %s
// Blocks against the members of a record. The builders hand their type to the
// caller, so most have no transfer in sight.
#include <mpi.h>
#include <stddef.h>

struct particle {
  char species;
  double x[3];
  int id;
  float charge;
};

struct vec2 {
  float x, y;
};

struct body {
  long id;
  struct vec2 position, velocity;
};

struct __attribute__((packed)) wire_header {
  char version;
  int length;
  short checksum;
};

struct aligned_cell {
  int level;
  _Alignas(16) double density;
};

struct event {
  int kind;
  union {
    int key;
    double value;
  } data;
};

struct state {
  unsigned alive : 1, owner : 31;
  int age;
};

struct series {
  int length;
  double samples[];
};

void element_type_is_stale(MPI_Datatype *out) {
  int lengths[] = {3, 1, 1};
  MPI_Aint at[] = {offsetof(struct particle, x), offsetof(struct particle, id),
                   offsetof(struct particle, charge)};
  MPI_Datatype types[] = {MPI_FLOAT, MPI_INT, MPI_FLOAT};
  MPI_Type_create_struct(3, lengths, at, types, out); // warn: layout-mismatch
}

// Two wrong blocks, one warning.
void types_in_the_wrong_order(struct particle *p, MPI_Datatype *out) {
  int lengths[] = {1, 1};
  MPI_Aint base, at[2];
  MPI_Datatype types[] = {MPI_FLOAT, MPI_INT};
  MPI_Get_address(p, &base);
  MPI_Get_address(&p->id, &at[0]);
  MPI_Get_address(&p->charge, &at[1]);
  at[0] -= base;
  at[1] -= base;
  MPI_Type_create_struct(2, lengths, at, types, out); // warn: layout-mismatch warn: layout-mismatch
}

void block_runs_into_the_next_member(MPI_Datatype *out) {
  int lengths[] = {1, 4};
  MPI_Aint at[] = {offsetof(struct particle, species), offsetof(struct particle, x)};
  MPI_Datatype types[] = {MPI_CHAR, MPI_DOUBLE};
  MPI_Type_create_struct(2, lengths, at, types, out); // warn: layout-mismatch
}

// The constructor is at fault; the transfers are not reported again.
void reported_once(struct body *b, MPI_Comm comm) {
  int lengths[] = {1, 2};
  MPI_Aint at[] = {offsetof(struct body, id), offsetof(struct body, position)};
  MPI_Datatype types[] = {MPI_INT, MPI_FLOAT}, type;
  MPI_Type_create_struct(2, lengths, at, types, &type); // warn: layout-mismatch
  MPI_Type_commit(&type);
  MPI_Bcast(b, 1, type, 0, comm);
  MPI_Send(b, 1, type, 1, 0, comm);
  MPI_Type_free(&type);
}

void literal_offsets_forget_padding(struct particle *p, MPI_Comm comm) {
  int lengths[] = {1, 3, 1};
  MPI_Aint at[] = {0, 1, 25};
  MPI_Datatype types[] = {MPI_CHAR, MPI_DOUBLE, MPI_INT}, type;
  MPI_Type_create_struct(3, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Send(p, 1, type, 1, 0, comm); // warn: layout-mismatch warn: layout-mismatch
  MPI_Send(p, 1, type, 2, 0, comm); // warn: layout-mismatch warn: layout-mismatch
  MPI_Type_free(&type);
}

void padding_assumed_in_a_packed_record(struct wire_header *h, MPI_File file) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {0, 2};
  MPI_Datatype types[] = {MPI_CHAR, MPI_INT}, type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_File_read(file, h, 1, type, MPI_STATUS_IGNORE); // warn: layout-mismatch
  MPI_Type_free(&type);
}

void block_lies_in_padding(struct aligned_cell *c, MPI_Win win) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {0, 8};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE}, type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Put(c, 1, type, 1, 0, 1, type, win); // warn: layout-mismatch
  MPI_Type_free(&type);
}

void nested_type_of_other_precision(MPI_Datatype *out) {
  MPI_Datatype vec2;
  MPI_Type_contiguous(2, MPI_DOUBLE, &vec2);
  int lengths[] = {1, 1};
  MPI_Aint at[] = {offsetof(struct body, id), offsetof(struct body, position)};
  MPI_Datatype types[] = {MPI_LONG, vec2};
  MPI_Type_create_struct(2, lengths, at, types, out); // warn: layout-mismatch
  MPI_Type_free(&vec2);
}

void no_member_of_the_union_fits(MPI_Datatype *out) {
  int lengths[] = {1, 2};
  MPI_Aint at[] = {offsetof(struct event, kind), offsetof(struct event, data)};
  MPI_Datatype types[] = {MPI_INT, MPI_FLOAT};
  MPI_Type_create_struct(2, lengths, at, types, out); // warn: layout-mismatch
}

void flexible_member_of_other_elements(MPI_Datatype *out) {
  int lengths[] = {1, 16};
  MPI_Aint at[] = {offsetof(struct series, length), offsetof(struct series, samples)};
  MPI_Datatype types[] = {MPI_INT, MPI_FLOAT};
  MPI_Type_create_struct(2, lengths, at, types, out); // warn: layout-mismatch
}

void type_of_another_record(struct body *b, MPI_Comm comm, MPI_Request *request) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {offsetof(struct aligned_cell, level), offsetof(struct aligned_cell, density)};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE}, cell_type;
  MPI_Type_create_struct(2, lengths, at, types, &cell_type);
  MPI_Type_commit(&cell_type);
  MPI_Isend(b, 1, cell_type, 1, 0, comm, request); // warn: layout-mismatch warn: layout-mismatch
  MPI_Type_free(&cell_type);
}

#if MPI_VERSION >= 4
void large_count_constructor(MPI_Datatype *out) {
  MPI_Count lengths[] = {1, 1};
  MPI_Count at[] = {offsetof(struct particle, id), offsetof(struct particle, charge)};
  MPI_Datatype types[] = {MPI_INT, MPI_INT};
  MPI_Type_create_struct_c(2, lengths, at, types, out); // warn(mpi4): layout-mismatch
}
#endif

void signedness_alone(MPI_Datatype *out) {
  int lengths[] = {3, 1};
  MPI_Aint at[] = {offsetof(struct particle, x), offsetof(struct particle, id)};
  MPI_Datatype types[] = {MPI_DOUBLE, MPI_UNSIGNED};
  MPI_Type_create_struct(2, lengths, at, types, out); // strict: layout-mismatch
}

void same_representation(MPI_Datatype *out) {
  int lengths[] = {1, 2};
  MPI_Aint at[] = {offsetof(struct body, id), offsetof(struct body, position)};
  MPI_Datatype types[] = {MPI_LONG_LONG, MPI_FLOAT};
  MPI_Type_create_struct(2, lengths, at, types, out); // strict: layout-mismatch
}

// Literal offsets that are right on this target.
void literal_offsets(struct particle *p, MPI_Comm comm) {
  int lengths[] = {1, 3, 1, 1};
  MPI_Aint at[] = {0, 8, 32, 36};
  MPI_Datatype types[] = {MPI_CHAR, MPI_DOUBLE, MPI_INT, MPI_FLOAT}, type;
  MPI_Type_create_struct(4, lengths, at, types, &type);
  MPI_Type_commit(&type);
  MPI_Send(p, 10, type, 1, 0, comm);
  MPI_Type_free(&type);
}

// One nested type serves two members.
void nested_type(MPI_Datatype *out) {
  MPI_Datatype vec2;
  MPI_Type_contiguous(2, MPI_FLOAT, &vec2);
  int lengths[] = {1, 2};
  MPI_Aint at[] = {offsetof(struct body, id), offsetof(struct body, position)};
  MPI_Datatype types[] = {MPI_LONG, vec2};
  MPI_Type_create_struct(2, lengths, at, types, out);
  MPI_Type_free(&vec2);
}

// Offsets into a nested record, as a path and as a sum.
void nested_offsets(MPI_Datatype *out) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {offsetof(struct body, position.y),
                   offsetof(struct body, velocity) + offsetof(struct vec2, y)};
  MPI_Datatype types[] = {MPI_FLOAT, MPI_FLOAT};
  MPI_Type_create_struct(2, lengths, at, types, out);
}

// A packed record has members at odd offsets.
void packed_record(MPI_Datatype *out) {
  int lengths[] = {1, 1, 1};
  MPI_Aint at[] = {0, offsetof(struct wire_header, length), offsetof(struct wire_header, checksum)};
  MPI_Datatype types[] = {MPI_CHAR, MPI_INT, MPI_SHORT};
  MPI_Type_create_struct(3, lengths, at, types, out);
}

// Any member of a union may be described.
void either_member_of_a_union(int numeric, MPI_Datatype *out) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {offsetof(struct event, kind), offsetof(struct event, data)};
  MPI_Datatype types[] = {MPI_INT, numeric ? MPI_DOUBLE : MPI_INT};
  MPI_Type_create_struct(2, lengths, at, types, out);
}

// Bit-fields travel as the word that holds them.
void word_of_bit_fields(MPI_Datatype *out) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {0, offsetof(struct state, age)};
  MPI_Datatype types[] = {MPI_UNSIGNED, MPI_INT};
  MPI_Type_create_struct(2, lengths, at, types, out);
}

// A flexible array member goes on past sizeof.
void flexible_member(MPI_Datatype *out) {
  int lengths[] = {1, 16};
  MPI_Aint at[] = {offsetof(struct series, length), offsetof(struct series, samples)};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE};
  MPI_Type_create_struct(2, lengths, at, types, out);
}

// A block of bytes may lie on any members.
void member_as_bytes(MPI_Datatype *out) {
  int lengths[] = {1, 2 * sizeof(struct vec2)};
  MPI_Aint at[] = {offsetof(struct body, id), offsetof(struct body, position)};
  MPI_Datatype types[] = {MPI_LONG, MPI_BYTE};
  MPI_Type_create_struct(2, lengths, at, types, out);
}

// The type starts at a member, and so does the buffer.
void relative_to_a_member(struct particle *p, MPI_Comm comm) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {0, offsetof(struct particle, charge) - offsetof(struct particle, id)};
  MPI_Datatype types[] = {MPI_INT, MPI_FLOAT}, tail;
  MPI_Type_create_struct(2, lengths, at, types, &tail);
  MPI_Type_commit(&tail);
  MPI_Send(&p->id, 1, tail, 1, 0, comm);
  MPI_Type_free(&tail);
}

// One member out of each element of an array of records.
void one_member_of_each(struct particle *p, MPI_Comm comm) {
  MPI_Datatype charges;
  MPI_Type_create_hvector(100, 1, sizeof *p, MPI_FLOAT, &charges);
  MPI_Type_commit(&charges);
  MPI_Send(&p[0].charge, 1, charges, 1, 0, comm);
  MPI_Type_free(&charges);
}
