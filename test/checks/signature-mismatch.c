// RUN: %check %s
#include <mpi.h>
#include <stdlib.h>
#include <stddef.h>

static int world_rank(void) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

void ints_received_as_floats(const int *out, float *in) {
  int rank = world_rank();
  if (rank == 0)
    MPI_Send(out, 8, MPI_INT, 1, 10, MPI_COMM_WORLD);
  else if (rank == 1)
    MPI_Recv(in, 8, MPI_FLOAT, 0, 10, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // warn: signature-mismatch
}

void message_longer_than_receive(double *row) {
  int rank = world_rank();
  MPI_Request request = MPI_REQUEST_NULL;
  if (rank == 1)
    MPI_Irecv(row, 16, MPI_DOUBLE, 0, 20, MPI_COMM_WORLD, &request); // warn: signature-mismatch
  if (rank == 0)
    MPI_Isend(row, 18, MPI_DOUBLE, 1, 20, MPI_COMM_WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void typed_data_received_as_bytes(double *row) {
  int rank = world_rank();
  if (rank == 0)
    MPI_Ssend(row, 4, MPI_DOUBLE, 1, 30, MPI_COMM_WORLD);
  else if (rank == 1)
    MPI_Recv(row, 4 * sizeof(double), MPI_BYTE, 0, 30, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // warn: signature-mismatch
}

struct result {
  int job;
  double value;
};

void members_listed_in_another_order(struct result *result) {
  int rank = world_rank(), lengths[2] = {1, 1};
  MPI_Datatype type;
  if (rank == 1) {
    MPI_Aint offsets[2] = {offsetof(struct result, job), offsetof(struct result, value)};
    MPI_Datatype types[2] = {MPI_INT, MPI_DOUBLE};
    MPI_Type_create_struct(2, lengths, offsets, types, &type);
    MPI_Type_commit(&type);
    MPI_Send(result, 1, type, 0, 40, MPI_COMM_WORLD);
    MPI_Type_free(&type);
  } else if (rank == 0) {
    MPI_Aint offsets[2] = {offsetof(struct result, value), offsetof(struct result, job)};
    MPI_Datatype types[2] = {MPI_DOUBLE, MPI_INT};
    MPI_Type_create_struct(2, lengths, offsets, types, &type);
    MPI_Type_commit(&type);
    MPI_Recv(result, 1, type, 1, 40, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // warn: signature-mismatch
    MPI_Type_free(&type);
  }
}

static void report_time(double seconds) {
  MPI_Send(&seconds, 1, MPI_DOUBLE, 0, 50, MPI_COMM_WORLD);
}

static float collect_time(void) {
  float seconds;
  MPI_Recv(&seconds, 1, MPI_FLOAT, 1, 50, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // warn: signature-mismatch
  return seconds;
}

float sides_in_two_helpers(double seconds) {
  int rank = world_rank();
  if (rank == 1)
    report_time(seconds);
  return rank == 0 ? collect_time() : 0.0f;
}

void gather_count_is_the_total(const double *mine, double *all, MPI_Comm comm) {
  MPI_Gather(mine, 4, MPI_DOUBLE, all, 16, MPI_DOUBLE, 0, comm); // warn: signature-mismatch
}

void alltoall_changes_type(const int *out, long *in, MPI_Comm comm) {
  MPI_Alltoall(out, 1, MPI_INT, in, 1, MPI_LONG, comm); // warn: signature-mismatch
}

void broadcast_counts_differ(int *settings) {
  if (world_rank() == 0)
    MPI_Bcast(settings, 5, MPI_INT, 0, MPI_COMM_WORLD);
  else
    MPI_Bcast(settings, 6, MPI_INT, 0, MPI_COMM_WORLD); // warn: signature-mismatch
}

void reduction_types_differ(double *total, const float *part) {
  if (world_rank() == 0)
    MPI_Reduce(MPI_IN_PLACE, total, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  else
    MPI_Reduce(part, NULL, 1, MPI_FLOAT, MPI_SUM, 0, MPI_COMM_WORLD); // warn: signature-mismatch
}

void put_larger_than_target(const int *values, int target, MPI_Win win) {
  MPI_Put(values, 4, MPI_INT, target, 0, 2, MPI_INT, win); // warn: signature-mismatch
}

void get_larger_than_origin(double *values, int target, MPI_Win win) {
  MPI_Get(values, 2, MPI_DOUBLE, target, 0, 4, MPI_DOUBLE, win); // warn: signature-mismatch
}

void huge_signatures_differ_by_one_row(const float *mine, float *all, MPI_Comm comm) {
  MPI_Datatype row, slab;
  MPI_Type_contiguous(1000000, MPI_FLOAT, &row);
  MPI_Type_contiguous(2000000, row, &slab);
  MPI_Type_commit(&row);
  MPI_Type_commit(&slab);
  MPI_Allgather(mine, 1999999, row, all, 1, slab, comm); // warn: signature-mismatch
  MPI_Type_free(&slab);
  MPI_Type_free(&row);
}

void same_width_under_another_name(const long *out, long long *in) {
  int rank = world_rank();
  if (rank == 0)
    MPI_Send(out, 2, MPI_LONG, 1, 60, MPI_COMM_WORLD);
  else if (rank == 1)
    MPI_Recv(in, 2, MPI_LONG_LONG, 0, 60, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // strict: signature-mismatch
}

// A message may be shorter than the receive.
void receive_has_room_to_spare(char *line) {
  int rank = world_rank();
  if (rank == 0)
    MPI_Send("done", 5, MPI_CHAR, 1, 110, MPI_COMM_WORLD);
  else if (rank == 1)
    MPI_Recv(line, 256, MPI_CHAR, 0, 110, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

// Only the sequence of basic types counts, not where they lie.
void column_received_as_row(double grid[8][8]) {
  int rank = world_rank();
  MPI_Datatype column;
  MPI_Type_vector(8, 1, 8, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  if (rank == 0)
    MPI_Send(&grid[0][0], 1, column, 1, 120, MPI_COMM_WORLD);
  else if (rank == 1)
    MPI_Recv(grid[0], 8, MPI_DOUBLE, 0, 120, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Type_free(&column);
}

// MPI_PACKED pairs with any type.
void received_as_packed(const int *values, char *packed) {
  int rank = world_rank();
  if (rank == 0)
    MPI_Send(values, 4, MPI_INT, 1, 130, MPI_COMM_WORLD);
  else if (rank == 1)
    MPI_Recv(packed, 64, MPI_PACKED, 0, 130, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

// The tags, not the order, say which calls pair.
void received_in_another_order(int *n, double *values) {
  int rank = world_rank();
  MPI_Request requests[2];
  if (rank == 0) {
    MPI_Isend(n, 1, MPI_INT, 1, 140, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(values, 4, MPI_DOUBLE, 1, 141, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  } else if (rank == 1) {
    MPI_Recv(values, 4, MPI_DOUBLE, 0, 141, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Recv(n, 1, MPI_INT, 0, 140, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
}

// Messages with one tag arrive in the order they were sent.
void length_then_payload(int *n, double *values) {
  int rank = world_rank();
  if (rank == 0) {
    MPI_Send(n, 1, MPI_INT, 1, 150, MPI_COMM_WORLD);
    MPI_Send(values, *n, MPI_DOUBLE, 1, 150, MPI_COMM_WORLD);
  } else if (rank == 1) {
    MPI_Recv(n, 1, MPI_INT, 0, 150, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Recv(values, *n, MPI_DOUBLE, 0, 150, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
}

// The send and the receive are on different communicators.
void other_communicator(const int *out, double *in, MPI_Comm solver) {
  int rank = world_rank();
  if (rank == 0)
    MPI_Send(out, 1, MPI_INT, 1, 160, MPI_COMM_WORLD);
  else if (rank == 1)
    MPI_Recv(in, 1, MPI_DOUBLE, 0, 160, solver, MPI_STATUS_IGNORE);
}

// The two halves of a send-receive are separate messages.
void question_and_answer(const int *key, double *value, int server, MPI_Comm comm) {
  MPI_Sendrecv(key, 1, MPI_INT, server, 170, value, 1, MPI_DOUBLE, server, 171, comm,
               MPI_STATUS_IGNORE);
}

// The branches do not depend on the rank, so the calls need not meet.
void precision_chosen_by_caller(void *field, int single) {
  if (single)
    MPI_Bcast(field, 64, MPI_FLOAT, 0, MPI_COMM_WORLD);
  else
    MPI_Bcast(field, 64, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}

// Each branch makes the same two broadcasts in the same order.
void two_broadcasts_on_each_branch(int *steps, double *dt) {
  if (world_rank() == 0) {
    *steps = 100;
    MPI_Bcast(steps, 1, MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Bcast(dt, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  } else {
    MPI_Bcast(steps, 1, MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Bcast(dt, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  }
}

// MPI_IN_PLACE voids the send count and type.
void in_place_with_stale_arguments(double *all, MPI_Comm comm) {
  MPI_Allgather(MPI_IN_PLACE, 1, MPI_INT, all, 4, MPI_DOUBLE, comm);
}

// The destination of a put may be larger than its source.
void put_smaller_than_target(const int *values, int target, MPI_Win win) {
  MPI_Put(values, 2, MPI_INT, target, 0, 4, MPI_INT, win);
}

// These are two names of one type.
void synonyms(const long long *mine, long long *all, MPI_Comm comm) {
  MPI_Allgather(mine, 1, MPI_LONG_LONG, all, 1, MPI_LONG_LONG_INT, comm);
}

// The wrong buffer of one path does not explain the wrong partner of the other.
void one_fault_on_each_path(int *sent, double *received) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const MPI_Datatype type = getenv("EXACT") ? MPI_DOUBLE : MPI_INT;
  if (rank == 0)
    MPI_Send(sent, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
  else if (rank == 1)
    // warn+2: signature-mismatch
    // warn+1: buffer-type
    MPI_Recv(received, 1, type, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

// A rank's own entry in an array of counts describes the block of its other side.
void own_entry(double *mine, double *all, const int *counts, const int *starts, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Allgatherv(mine, counts[rank], MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, MPI_COMM_WORLD);
  // warn+1: signature-mismatch "which is less"
  MPI_Allgatherv(mine, counts[rank] + 1, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, MPI_COMM_WORLD);
  // warn+1: signature-mismatch "which is more"
  MPI_Scatterv(all, counts, starts, MPI_DOUBLE, mine, 3 * counts[rank], MPI_DOUBLE, 0, MPI_COMM_WORLD);
  // The rank in another communicator is another number.
  MPI_Allgatherv(mine, counts[rank] + 1, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, comm);
}

void own_entry_of_triples(double *mine, double *all, const int *counts, const int *starts) {
  int rank;
  MPI_Datatype triple;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Type_contiguous(3, MPI_DOUBLE, &triple);
  MPI_Type_commit(&triple);
  MPI_Gatherv(mine, 3 * counts[rank], MPI_DOUBLE, all, counts, starts, triple, 0, MPI_COMM_WORLD);
  MPI_Type_free(&triple);
}

void sequence_with_one_tag(int *shape, double *tile, int *last, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0) {
    MPI_Send(shape, 2, MPI_INT, 1, 0, comm);
    MPI_Send(tile, 15, MPI_DOUBLE, 1, 0, comm);
    MPI_Send(last, 2, MPI_INT, 1, 0, comm);
  } else if (rank == 1) {
    MPI_Recv(shape, 2, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
    MPI_Recv(tile, 15, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE);
    MPI_Recv(last, 1, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE); // warn: signature-mismatch "2 x MPI_INT is sent"
  }
}

void sequence_for_two_peers(int *shape, double *tile, MPI_Comm comm, int first, int second) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0) {
    MPI_Send(tile, 15, MPI_DOUBLE, first, 0, comm);
    MPI_Send(shape, 2, MPI_INT, second, 0, comm);
  } else {
    MPI_Recv(shape, 2, MPI_INT, first, 0, comm, MPI_STATUS_IGNORE);
    MPI_Recv(tile, 15, MPI_DOUBLE, second, 0, comm, MPI_STATUS_IGNORE);
  }
}

void send_rest(const double *weights, MPI_Comm comm);

void loops_are_no_sequence(int *ids, double *weights, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0) {
    MPI_Send(ids, 1, MPI_INT, 1, 0, comm);
    MPI_Send(ids + 1, 1, MPI_INT, 1, 0, comm);
    send_rest(weights, comm);
  } else if (rank == 1) {
    for (int i = 0; i < 2; ++i)
      MPI_Recv(ids + i, 1, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
    for (int i = 0; i < 2; ++i)
      MPI_Recv(weights + i, 1, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE);
  }
}
