// RUN: %check %s
// A wrapper that builds a datatype from its arguments leaves it to its callers.
#include <mpi.h>

static MPI_Datatype column_of(int rows, int stride, MPI_Datatype element) {
  MPI_Datatype column;
  MPI_Type_vector(rows, 1, stride, element, &column);
  MPI_Type_commit(&column);
  return column;
}

static void send_column(double *matrix, int rows, int stride,
                        MPI_Datatype element) {
  MPI_Datatype column = column_of(rows, stride, element);
  MPI_Send(matrix, 1, column, 1, 0, MPI_COMM_WORLD);
  MPI_Type_free(&column);
}

void elements(double *matrix) {
  send_column(matrix, 4, 4, MPI_DOUBLE);
  send_column(matrix, 4, 4, MPI_LONG); // warn: buffer-type "'matrix'"
  send_column(matrix, 2, 4, MPI_LONG); // warn: buffer-type "'matrix'"
}

static double grid[16];

static void send_grid_column(int rows) {
  MPI_Datatype column = column_of(rows, 4, MPI_DOUBLE);
  MPI_Send(grid, 1, column, 1, 0, MPI_COMM_WORLD);
  MPI_Type_free(&column);
}

void lengths(void) {
  send_grid_column(4);
  send_grid_column(5); // warn: buffer-overrun "'grid'"
  send_grid_column(6); // warn: buffer-overrun "'grid'"
}

static void make_window(int size, int width, MPI_Datatype *window) {
  const int sizes[1] = {size}, widths[1] = {width}, starts[1] = {2};
  MPI_Type_create_subarray(1, sizes, widths, starts, MPI_ORDER_C, MPI_INT,
                           window);
}

void windows(MPI_Datatype *windows) {
  make_window(8, 6, &windows[0]);
  make_window(8, 7, &windows[1]); // warn: invalid-argument "end past"
  make_window(8, 9, &windows[2]); // warn: invalid-argument "has only 8"
}

// What an earlier call has built is not the fault of the one that uses it.
static MPI_Datatype row;

static void set_up(MPI_Datatype element) {
  MPI_Type_contiguous(4, element, &row);
  MPI_Type_commit(&row);
}

static void send_row(void) {
  MPI_Send(grid, 1, row, 1, 0, MPI_COMM_WORLD); // warn: buffer-type "'grid'"
}

void rows(void) {
  set_up(MPI_LONG);
  send_row();
}
