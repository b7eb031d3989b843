// RUN: %check %s
#include <mpi.h>
#include <stdlib.h>

void past_the_size(int count, const double *box, MPI_Comm comm) {
  char packed[48];
  int at = 0;
  MPI_Pack(&count, 1, MPI_INT, packed, sizeof packed, &at, comm);
  MPI_Pack(box, 6, MPI_DOUBLE, packed, sizeof packed, &at, comm); // warn: packing "byte 52"
}

void measured_without_the_header(int n, const double *values, MPI_Comm comm) {
  int size, at = 0;
  MPI_Pack_size(n, MPI_DOUBLE, comm, &size);
  char *packed = malloc(size);
  MPI_Pack(&n, 1, MPI_INT, packed, size, &at, comm);
  MPI_Pack(values, n, MPI_DOUBLE, packed, size, &at, comm); // warn: packing
  free(packed);
}

void measured_whole(int n, const double *values, MPI_Comm comm) {
  int head, rest, at = 0;
  MPI_Pack_size(1, MPI_INT, comm, &head);
  MPI_Pack_size(n, MPI_DOUBLE, comm, &rest);
  char *packed = malloc(head + rest);
  MPI_Pack(&n, 1, MPI_INT, packed, head + rest, &at, comm);
  MPI_Pack(values, n, MPI_DOUBLE, packed, head + rest, &at, comm);
  free(packed);
}

void position_starts_again(const double *rows, int n, MPI_Comm comm) {
  char packed[16];
  for (int i = 0; i < n; i++) {
    int at = 0;
    MPI_Pack(rows + 2 * i, 2, MPI_DOUBLE, packed, sizeof packed, &at, comm);
    MPI_Send(packed, at, MPI_PACKED, i, 0, comm);
  }
}

void other_order(long *id, float *mass, MPI_Comm comm) {
  char packed[32];
  int rank, at = 0;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0) {
    MPI_Pack(id, 1, MPI_LONG, packed, 32, &at, comm); // note: "packed here"
    MPI_Pack(mass, 2, MPI_FLOAT, packed, 32, &at, comm);
    MPI_Send(packed, at, MPI_PACKED, 1, 0, comm);
  } else if (rank == 1) {
    MPI_Recv(packed, 32, MPI_PACKED, 0, 0, comm, MPI_STATUS_IGNORE);
    MPI_Unpack(packed, 32, &at, mass, 2, MPI_FLOAT, comm); // warn: packing "where MPI_LONG was packed"
    MPI_Unpack(packed, 32, &at, id, 1, MPI_LONG, comm);
  }
}

void other_grouping(int *pair, int *first, int *second, MPI_Comm comm) {
  char packed[32];
  int rank, at = 0;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0)
    MPI_Pack(pair, 2, MPI_INT, packed, 32, &at, comm);
  MPI_Bcast(packed, 32, MPI_PACKED, 0, comm);
  at = 0;
  MPI_Unpack(packed, 32, &at, first, 1, MPI_INT, comm);
  MPI_Unpack(packed, 32, &at, second, 1, MPI_INT, comm);
}

void layout_by_a_flag(int wide, int *narrow, double *value, MPI_Comm comm) {
  char packed[32];
  int at = 0;
  if (wide)
    MPI_Pack(value, 1, MPI_DOUBLE, packed, 32, &at, comm);
  else
    MPI_Pack(narrow, 1, MPI_INT, packed, 32, &at, comm);
  MPI_Bcast(packed, 32, MPI_PACKED, 0, comm);
  at = 0;
  if (wide)
    MPI_Unpack(packed, 32, &at, value, 1, MPI_DOUBLE, comm);
  else
    MPI_Unpack(packed, 32, &at, narrow, 1, MPI_INT, comm);
}

// The external form has sizes of its own: a long takes 4 bytes there.
void external_form(long *values, MPI_Comm comm) {
  char packed[8];
  MPI_Aint at = 0;
  MPI_Pack_external("external32", values, 2, MPI_LONG, packed, 8, &at);
  MPI_Bcast(packed, 8, MPI_PACKED, 0, comm);
  at = 0;
  MPI_Unpack_external("external32", packed, 8, &at, values, 2, MPI_LONG);
}

void other_order_of_run_time_lengths(int n, int *ids, double *masses, char *packed, int size, MPI_Comm comm) {
  int rank, at = 0;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0) {
    MPI_Pack(ids, n, MPI_INT, packed, size, &at, comm);
    MPI_Pack(masses, n, MPI_DOUBLE, packed, size, &at, comm);
  }
  MPI_Bcast(packed, size, MPI_PACKED, 0, comm);
  at = 0;
  MPI_Unpack(packed, size, &at, masses, n, MPI_DOUBLE, comm); // warn: packing "where MPI_INT was packed"
  MPI_Unpack(packed, size, &at, ids, n, MPI_INT, comm);
}

// The reader may skip a piece that is empty.
void same_order_of_run_time_lengths(int n, int m, int *ids, double *masses, char *packed, int size,
                                    MPI_Comm comm) {
  int rank, at = 0;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0) {
    MPI_Pack(ids, n, MPI_INT, packed, size, &at, comm);
    MPI_Pack(masses, m, MPI_DOUBLE, packed, size, &at, comm);
  }
  MPI_Bcast(packed, size, MPI_PACKED, 0, comm);
  at = 0;
  if (n > 0)
    MPI_Unpack(packed, size, &at, ids, n, MPI_INT, comm);
  MPI_Unpack(packed, size, &at, masses, m, MPI_DOUBLE, comm);
}

// What is unpacked first tells the reader that the weight was left out.
void optional_piece(int id, double weight, MPI_Comm comm) {
  char message[16];
  int rank, position = 0, has_weight = 0;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0) {
    MPI_Pack(&has_weight, 1, MPI_INT, message, 8, &position, comm);
    MPI_Pack(&id, 1, MPI_INT, message, 8, &position, comm);
  }
  MPI_Bcast(message, 8, MPI_PACKED, 0, comm);
  if (rank != 0) {
    MPI_Unpack(message, 8, &position, &has_weight, 1, MPI_INT, comm);
    if (has_weight)
      MPI_Unpack(message, 8, &position, &weight, 1, MPI_DOUBLE, comm);
    MPI_Unpack(message, 8, &position, &id, 1, MPI_INT, comm);
  }
}

void wrong_order_in_each_turn(void) {
  char message[64];
  int rank, id = 1;
  double mass = 2;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int turn = 0; turn < 3; ++turn) {
    int place = 0;
    if (rank == 0) {
      MPI_Pack(&id, 1, MPI_INT, message, 64, &place, MPI_COMM_WORLD);
      MPI_Pack(&mass, 1, MPI_DOUBLE, message, 64, &place, MPI_COMM_WORLD);
    }
    MPI_Bcast(message, 64, MPI_PACKED, 0, MPI_COMM_WORLD);
    if (rank != 0) {
      MPI_Unpack(message, 64, &place, &mass, 1, MPI_DOUBLE, MPI_COMM_WORLD); // warn: packing "where MPI_INT was packed"
      MPI_Unpack(message, 64, &place, &id, 1, MPI_INT, MPI_COMM_WORLD);
    }
  }
}

void another_type_in_each_turn(void *values[2]) {
  char message[64];
  int rank;
  MPI_Datatype types[2] = {MPI_INT, MPI_DOUBLE};
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int turn = 0; turn < 2; ++turn) {
    int place = 0;
    if (rank == 0)
      MPI_Pack(values[turn], 1, types[turn], message, 64, &place, MPI_COMM_WORLD);
    MPI_Bcast(message, 64, MPI_PACKED, 0, MPI_COMM_WORLD);
    if (rank != 0)
      MPI_Unpack(message, 64, &place, values[turn], 1, types[turn], MPI_COMM_WORLD);
  }
}
