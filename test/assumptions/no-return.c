// A fault that follows a call counts only as far as that call returns.
// RUN: %check %s

#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

void give_up_elsewhere(void);
static void give_up(void) { exit(3); }
static void complain(void) { puts("bad width"); }

void callee_without_body(int *cells, int width) {
  MPI_Datatype line;
  MPI_Type_contiguous(6, MPI_INT, &line);
  MPI_Type_commit(&line);
  if (width != 6) {
    MPI_Type_free(&line);
    give_up_elsewhere(); // note: "assuming that this call returns"
  }
  MPI_Send(cells, 1, line, 1, 0, MPI_COMM_WORLD); // strict: invalid-handle
  if (width == 6)
    MPI_Type_free(&line);
}

void callee_exits(int *cells, int width) {
  MPI_Datatype line;
  MPI_Type_contiguous(6, MPI_INT, &line);
  MPI_Type_commit(&line);
  if (width != 6) {
    MPI_Type_free(&line);
    give_up();
  }
  MPI_Send(cells, 1, line, 1, 0, MPI_COMM_WORLD);
  if (width == 6)
    MPI_Type_free(&line);
}

void callee_returns(int *cells, int width) {
  MPI_Datatype line;
  MPI_Type_contiguous(6, MPI_INT, &line);
  MPI_Type_commit(&line);
  if (width != 6) {
    MPI_Type_free(&line);
    complain();
  }
  MPI_Send(cells, 1, line, 1, 0, MPI_COMM_WORLD); // warn: invalid-handle
  if (width == 6)
    MPI_Type_free(&line);
}

void signal_is_raised(int *cells, int width) {
  MPI_Datatype line;
  MPI_Type_contiguous(6, MPI_INT, &line);
  MPI_Type_commit(&line);
  if (width != 6) {
    MPI_Type_free(&line);
    raise(SIGTERM);
  }
  MPI_Send(cells, 1, line, 1, 0, MPI_COMM_WORLD);
  if (width == 6)
    MPI_Type_free(&line);
}

void signal_is_ignored(int *cells, int width) {
  MPI_Datatype line;
  MPI_Type_contiguous(6, MPI_INT, &line);
  MPI_Type_commit(&line);
  if (width != 6) {
    MPI_Type_free(&line);
    signal(SIGTERM, SIG_IGN);
  }
  MPI_Send(cells, 1, line, 1, 0, MPI_COMM_WORLD); // warn: invalid-handle
  if (width == 6)
    MPI_Type_free(&line);
}

static int free_workers, workers;

static void take_back_worker(void) {
  if (free_workers == workers) {
    MPI_Finalize();
    give_up_elsewhere();
  }
  ++free_workers;
}

void deal_out_work(int *task, int tasks, int has_answer) {
  for (int each = 0; each < tasks; ++each) {
    if (has_answer)
      take_back_worker();
    MPI_Send(task, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
  }
}
