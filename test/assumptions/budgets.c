// What is lost when a budget runs out supports no finding, and hides none that
// does not depend on it.
// RUN: %check %s

#include <mpi.h>

void counter_of_a_long_loop(int *cells) {
  MPI_Datatype line;
  MPI_Type_contiguous(6, MPI_INT, &line);
  int remaining = 5000;
  for (int cell = 0; cell < 5000; ++cell) {
    cells[cell] = 0;
    --remaining;
  }
  if (remaining == 0)
    MPI_Type_free(&line);
}

void counter_of_a_short_loop(int *cells) {
  MPI_Datatype line;
  MPI_Type_contiguous(6, MPI_INT, &line); // warn: leak
  int remaining = 5;
  for (int cell = 0; cell < 4; ++cell) {
    cells[cell] = 0;
    --remaining;
  }
  if (remaining == 0)
    MPI_Type_free(&line);
}

void fault_after_a_long_loop(int *cells) {
  MPI_Datatype line;
  MPI_Type_contiguous(6, MPI_INT, &line);
  for (int cell = 0; cell < 5000; ++cell)
    cells[cell] = 0;
  MPI_Bcast(cells, 1, line, 0, MPI_COMM_WORLD); // warn: uncommitted
  MPI_Type_free(&line);
}

unsigned state[2];

#define TEN_TIMES(work) work work work work work work work work work work
#define MANY_STEPS                                                             \
  TEN_TIMES(TEN_TIMES(TEN_TIMES(TEN_TIMES(state[0] ^= state[1] * 3 + 1;))))

static void long_callee(int *cells, int commits) {
  MPI_Datatype line;
  MPI_Type_contiguous(6, MPI_INT, &line);
  if (commits)
    MPI_Type_commit(&line);
  MANY_STEPS
  MPI_Bcast(cells, 1, line, 0, MPI_COMM_WORLD);
  MPI_Bcast(state, 3, MPI_UNSIGNED, 0, MPI_COMM_WORLD); // warn: buffer-overrun
  MPI_Type_free(&line);
}

void caller_rules_out_the_branch(int *cells) { long_callee(cells, 1); }
