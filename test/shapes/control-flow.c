// RUN: %check %s
// Loops, branches, jumps and indirect calls, each faulty and right.
#include <mpi.h>
#include <stdlib.h>

void counted_loop_faulty(MPI_Comm comm) {
  double rows[4][8] = {{0}};
  for (int i = 1; i <= 4; i++)
    MPI_Send(&rows[0][0] + 8 * i, 8, MPI_DOUBLE, i, 0, comm); // warn: buffer-overrun
}

// The last pass sends the last row.
void counted_loop_right(MPI_Comm comm) {
  double rows[4][8] = {{0}};
  for (int i = 1; i <= 4; i++)
    MPI_Send(&rows[0][0] + 8 * (i - 1), 8, MPI_DOUBLE, i, 0, comm);
}

void open_loop_faulty(float *u, int steps, MPI_Comm comm) {
  MPI_Datatype row;
  MPI_Type_contiguous(32, MPI_DOUBLE, &row);
  MPI_Type_commit(&row);
  while (steps-- > 0)
    MPI_Bcast(u, 1, row, 0, comm); // warn: buffer-type
  MPI_Type_free(&row);
}

// The last chunk is cut to what is left.
void open_loop_right(int n, MPI_Comm comm) {
  float *u = calloc(n, sizeof *u);
  for (int done = 0; done < n; done += 1024)
    MPI_Bcast(u + done, n - done < 1024 ? n - done : 1024, MPI_FLOAT, 0, comm);
  free(u);
}

static MPI_Datatype cube(int dimensions) {
  MPI_Datatype type = MPI_INT, outer;
  int d = 0;
  do {
    MPI_Type_contiguous(4, type, &outer);
    if (d > 0)
      MPI_Type_free(&type);
    type = outer;
  } while (++d < dimensions);
  MPI_Type_commit(&type);
  return type;
}

void nested_in_a_loop_faulty(MPI_Comm comm) {
  int plane[4][4] = {{0}};
  MPI_Datatype type = cube(3);
  MPI_Bcast(plane, 1, type, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&type);
}

// Two passes give 16 ints.
void nested_in_a_loop_right(MPI_Comm comm) {
  int plane[4][4] = {{0}};
  MPI_Datatype type = cube(2);
  MPI_Bcast(plane, 1, type, 0, comm);
  MPI_Type_free(&type);
}

void correlated_branches_faulty(int precise, double *high, float *low, MPI_Comm comm) {
  void *data = precise ? (void *)high : (void *)low;
  MPI_Datatype type = MPI_DOUBLE;
  if (precise)
    type = MPI_FLOAT;
  MPI_Bcast(data, 16, type, 0, comm); // warn: buffer-type "MPI_FLOAT (" warn: buffer-type "MPI_DOUBLE ("
}

// Both tests have the same answer.
void correlated_branches_right(int precise, double *high, float *low, MPI_Comm comm) {
  void *data = precise ? (void *)high : (void *)low;
  MPI_Datatype type = MPI_DOUBLE;
  if (!precise)
    type = MPI_FLOAT;
  MPI_Bcast(data, 16, type, 0, comm);
}

void rank_branch_faulty(MPI_Comm comm) {
  int rank;
  double edge[8] = {0};
  MPI_Comm_rank(comm, &rank);
  int n = rank == 0 ? 9 : 8;
  MPI_Send(edge, n, MPI_DOUBLE, rank + 1, 0, comm); // warn: buffer-overrun
}

// The rank with the larger count also has the larger buffer.
void rank_branch_right(MPI_Comm comm) {
  int rank;
  double edge[8] = {0}, corner[9] = {0};
  MPI_Comm_rank(comm, &rank);
  int n = rank == 0 ? 9 : 8;
  MPI_Send(rank != 0 ? edge : corner, n, MPI_DOUBLE, rank + 1, 0, comm);
}

void argument_branch_faulty(int argc, long *cells, MPI_Comm comm) {
  MPI_Datatype type = MPI_LONG;
  if (argc > 1)
    type = MPI_INT;
  MPI_Bcast(cells, 1, type, 0, comm); // warn: buffer-type
}

// The path with the other type has left.
void argument_branch_right(int argc, long *cells, MPI_Comm comm) {
  MPI_Datatype type = MPI_LONG;
  if (argc > 1)
    type = MPI_INT;
  if (argc >= 2)
    exit(1);
  MPI_Bcast(cells, 1, type, 0, comm);
}

enum kind { INTEGERS, SINGLES, DOUBLES };

// The missing break gives the floats the type of the doubles.
void switch_faulty(float *u, MPI_Comm comm) {
  enum kind kind = SINGLES;
  MPI_Datatype type = MPI_INT;
  switch (kind) {
  case SINGLES:
    type = MPI_FLOAT;
  case DOUBLES:
    type = MPI_DOUBLE;
    break;
  default:
    break;
  }
  MPI_Bcast(u, 4, type, 0, comm); // warn: buffer-type
}

static MPI_Datatype type_for(enum kind kind) {
  switch (kind) {
  case INTEGERS:
    return MPI_INT;
  case SINGLES:
    return MPI_FLOAT;
  default:
    return MPI_DOUBLE;
  }
}

// The switch and the ifs agree.
void switch_right(enum kind kind, int *i, float *f, double *d, MPI_Comm comm) {
  void *data = d;
  if (kind == INTEGERS)
    data = i;
  else if (kind == SINGLES)
    data = f;
  MPI_Bcast(data, 4, type_for(kind), 0, comm);
}

// The jump skips the line that sets the type.
void goto_faulty(int rank, double *u, MPI_Comm comm) {
  MPI_Datatype type = MPI_INT;
  if (rank == 0)
    goto send;
  type = MPI_DOUBLE;
send:
  MPI_Send(u, 4, type, rank + 1, 0, comm); // warn: buffer-type
}

// The jump skips the transfer too, and the clean-up tests the handle.
int goto_right(int n, MPI_Comm comm) {
  int rc = -1;
  MPI_Datatype row = MPI_DATATYPE_NULL;
  double *u = calloc(n, sizeof *u);
  if (!u)
    goto done;
  MPI_Type_contiguous(n, MPI_DOUBLE, &row);
  MPI_Type_commit(&row);
  rc = MPI_Bcast(u, 1, row, 0, comm);
done:
  if (row != MPI_DATATYPE_NULL)
    MPI_Type_free(&row);
  free(u);
  return rc;
}

static MPI_Datatype single_precision(void) { return MPI_FLOAT; }
static MPI_Datatype double_precision(void) { return MPI_DOUBLE; }

void function_pointer_faulty(double *u, MPI_Comm comm) {
  MPI_Datatype (*precision)(void) = single_precision;
  MPI_Bcast(u, 4, precision(), 0, comm); // warn: buffer-type
}

// The index picks one entry of the table.
void function_pointer_right(double *u, MPI_Comm comm) {
  MPI_Datatype (*const table[])(void) = {single_precision, double_precision};
  MPI_Bcast(u, 4, table[1](), 0, comm);
}

typedef int Sender(const void *, int, MPI_Datatype, int, int, MPI_Comm);

void pointer_to_a_routine_faulty(double *u, MPI_Comm comm) {
  Sender *send = MPI_Ssend;
  send(u, 4, MPI_INT, 1, 0, comm); // warn: buffer-type
}

// Either routine takes these arguments.
void pointer_to_a_routine_right(int synchronous, double *u, MPI_Comm comm) {
  Sender *send = synchronous ? MPI_Ssend : MPI_Send;
  send(u, 4, MPI_DOUBLE, 1, 0, comm);
}
