// RUN: %check %s
// Absolute displacements go with MPI_BOTTOM, and relative ones with a buffer.
#include <mpi.h>
#include <stddef.h>

struct job {
  int id;
  double cost;
};

static MPI_Datatype job_type(MPI_Aint id_at, MPI_Aint cost_at) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {id_at, cost_at};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE}, type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  MPI_Type_commit(&type);
  return type;
}

static MPI_Aint address(const void *p) {
  MPI_Aint result;
  MPI_Get_address(p, &result);
  return result;
}

void base_never_subtracted(struct job *j, MPI_Comm comm) {
  MPI_Datatype type = job_type(address(&j->id), address(&j->cost));
  MPI_Bcast(j, 1, type, 0, comm); // warn: absolute-address
  MPI_Type_free(&type);
}

void separate_variables_from_the_first(int id, double cost, MPI_Comm comm) {
  MPI_Datatype type = job_type(address(&id), address(&cost));
  MPI_Send(&id, 1, type, 1, 0, comm); // warn: absolute-address
  MPI_Type_free(&type);
}

void offsets_with_bottom(MPI_Comm comm) {
  MPI_Datatype type = job_type(offsetof(struct job, id), offsetof(struct job, cost));
  MPI_Recv(MPI_BOTTOM, 1, type, 0, 0, comm, MPI_STATUS_IGNORE); // warn: absolute-address
  MPI_Type_free(&type);
}

void differences_with_bottom(struct job *j, MPI_Comm comm, MPI_Request *request) {
  MPI_Datatype type = job_type(0, address(&j->cost) - address(j));
  MPI_Isend(MPI_BOTTOM, 1, type, 1, 0, comm, request); // warn: absolute-address
  MPI_Type_free(&type);
}

void mix_with_bottom(struct job *j, MPI_Comm comm) {
  MPI_Datatype type = job_type(0, address(&j->cost));
  MPI_Bcast(MPI_BOTTOM, 1, type, 0, comm); // warn: absolute-address
  MPI_Type_free(&type);
}

void mix_with_a_buffer(struct job *j, MPI_Comm comm) {
  MPI_Datatype type = job_type(address(&j->id), address(&j->cost) - address(&j->id));
  MPI_Bcast(j, 1, type, 0, comm); // warn: absolute-address
  MPI_Type_free(&type);
}

void pointers_cast_to_addresses(double *u, double *v, MPI_File file) {
  MPI_Aint at[] = {(MPI_Aint)u, (MPI_Aint)v};
  MPI_Datatype both;
  MPI_Type_create_hindexed_block(2, 64, at, MPI_DOUBLE, &both);
  MPI_Type_commit(&both);
  MPI_File_write(file, u, 1, both, MPI_STATUS_IGNORE); // warn: absolute-address
  MPI_Type_free(&both);
}

void duplicate_is_still_absolute(struct job *j, char *message, int size, MPI_Comm comm) {
  MPI_Datatype type = job_type(address(&j->id), address(&j->cost)), copy;
  int at = 0;
  MPI_Type_dup(type, &copy);
  MPI_Pack(j, 1, copy, message, size, &at, comm); // warn: absolute-address
  MPI_Type_free(&copy);
  MPI_Type_free(&type);
}

void one_sided_origin(struct job *j, MPI_Datatype remote, MPI_Win win) {
  MPI_Datatype type = job_type(address(&j->id), address(&j->cost));
  MPI_Put(j, 1, type, 1, 0, 1, remote, win); // warn: absolute-address
  MPI_Type_free(&type);
}

// Addresses of separate variables, from MPI_BOTTOM.
void separate_variables(int *id, double *cost, MPI_Comm comm) {
  MPI_Datatype type = job_type(address(id), address(cost));
  MPI_Bcast(MPI_BOTTOM, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// Differences, from the record.
void differences(struct job *j, MPI_Comm comm) {
  MPI_Datatype type = job_type(0, MPI_Aint_diff(address(&j->cost), address(j)));
  MPI_Bcast(j, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// An address plus an offset is an address.
void base_plus_offset(struct job *j, MPI_Comm comm) {
  MPI_Aint base = address(j);
  MPI_Datatype type = job_type(base, MPI_Aint_add(base, offsetof(struct job, cost)));
  MPI_Send(MPI_BOTTOM, 1, type, 1, 0, comm);
  MPI_Type_free(&type);
}

// A relative type placed at an address.
void relative_inside_absolute(struct job *j, MPI_Comm comm) {
  MPI_Datatype inner = job_type(offsetof(struct job, id), offsetof(struct job, cost)), placed;
  MPI_Aint at = address(j);
  MPI_Type_create_hindexed_block(1, 1, &at, inner, &placed);
  MPI_Type_commit(&placed);
  MPI_Send(MPI_BOTTOM, 1, placed, 1, 0, comm);
  MPI_Type_free(&placed);
  MPI_Type_free(&inner);
}

// An absolute type shifted back by its base is relative again.
void absolute_shifted_back(struct job *j, MPI_Comm comm) {
  MPI_Datatype inner = job_type(address(&j->id), address(&j->cost)), shifted;
  MPI_Aint back = -address(j);
  MPI_Type_create_hindexed_block(1, 1, &back, inner, &shifted);
  MPI_Type_commit(&shifted);
  MPI_Send(j, 1, shifted, 1, 0, comm);
  MPI_Type_free(&shifted);
  MPI_Type_free(&inner);
}

// The caller's displacements may be of either kind.
void unknown_displacements(struct job *j, MPI_Aint first, MPI_Aint second, MPI_Comm comm) {
  MPI_Datatype type = job_type(first, second);
  MPI_Bcast(j ? (void *)j : MPI_BOTTOM, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// A buffer of unknown origin may be MPI_BOTTOM.
void unknown_buffer(void *buffer, int *id, double *cost, MPI_Comm comm) {
  MPI_Datatype type = job_type(address(id), address(cost));
  MPI_Bcast(buffer, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// An empty message needs no buffer.
void signal_only(MPI_Comm comm) { MPI_Send(MPI_BOTTOM, 0, MPI_INT, 1, 0, comm); }

// Here the addresses are in the call, so predefined types go with MPI_BOTTOM.
void addresses_in_the_call(double *out, double *in, MPI_Comm ring) {
  int counts[] = {1, 1};
  MPI_Aint from[] = {address(&out[0]), address(&out[1])}, to[] = {address(&in[0]), address(&in[1])};
  MPI_Datatype types[] = {MPI_DOUBLE, MPI_DOUBLE};
  MPI_Neighbor_alltoallw(MPI_BOTTOM, counts, from, types, MPI_BOTTOM, counts, to, types, ring);
}

// A dynamic window takes an address as the target displacement.
void dynamic_window(double *value, double *attached, int self, MPI_Win win) {
  MPI_Put(value, 1, MPI_DOUBLE, self, address(attached), 1, MPI_DOUBLE, win);
}

MPI_Aint sign_of_an_address(const int *first, const int *second) {
  MPI_Aint from, to;
  MPI_Get_address(first, &from);
  MPI_Get_address(second, &to);
  return MPI_Aint_diff(to, from) +
         MPI_Aint_diff(to, -from); // warn: absolute-address "negated address"
}
