// RUN: %check %s -std=c++17
// Matrices of separate rows, and allocators that are defined in another file.
#include <cstdlib>
#include <mpi.h>
#include <vector>

static double **separate_rows(int rows, int columns) {
  double **matrix = new double *[rows];
  for (int i = 0; i < rows; ++i)
    matrix[i] = new double[columns];
  return matrix;
}

void rows_of_unknown_length(int rows, int columns, MPI_Comm comm) {
  double **matrix = separate_rows(rows, columns);
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < columns; ++j)
      matrix[i][j] = i + j;
  for (int i = 0; i < rows; ++i)
    MPI_Bcast(matrix[i], columns, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&matrix[0][0], rows * columns, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

void many_rows(MPI_Comm comm) {
  int **matrix = (int **)calloc(100, sizeof(int *));
  for (int i = 0; i < 100; ++i)
    matrix[i] = (int *)malloc(50 * sizeof(int));
  MPI_Bcast(matrix[99], 50, MPI_INT, 0, comm);
  MPI_Bcast(*matrix, 5000, MPI_INT, 0, comm); // warn: buffer-overrun "ends at 200"
}

void nested_vectors(int rows, int columns, MPI_Comm comm) {
  std::vector<std::vector<float>> matrix(rows, std::vector<float>(columns));
  MPI_Bcast(matrix[0].data(), columns, MPI_FLOAT, 0, comm);
  MPI_Bcast(&matrix[0][0], rows * columns, MPI_FLOAT, 0, comm); // warn: buffer-overrun
}

void rows_in_one_block(int rows, int columns, MPI_Comm comm) {
  double **matrix = new double *[rows];
  matrix[0] = new double[rows * columns];
  for (int i = 1; i < rows; ++i)
    matrix[i] = matrix[i - 1] + columns;
  MPI_Bcast(&matrix[0][0], rows * columns, MPI_DOUBLE, 0, comm);
}

void table_before_its_rows(int rows, int columns, MPI_Comm comm) {
  double **matrix = (double **)malloc(rows * sizeof(double *) + rows * columns * sizeof(double));
  MPI_Bcast(matrix + rows, rows * columns, MPI_DOUBLE, 0, comm);
  MPI_Bcast(matrix, rows * columns, MPI_DOUBLE, 0, comm); // warn: buffer-type
}

void first_row_is_longer(int rows, MPI_Comm comm) {
  int **matrix = new int *[rows];
  for (int i = 0; i < rows; ++i)
    matrix[i] = new int[10];
  matrix[0] = new int[20];
  MPI_Bcast(matrix[0], 20, MPI_INT, 0, comm);
}

void triangle(int rows, MPI_Comm comm) {
  int **matrix = new int *[rows];
  for (int i = 0; i < rows; ++i)
    matrix[i] = new int[i + 1];
  for (int i = 0; i < rows; ++i)
    MPI_Bcast(matrix[i], i + 1, MPI_INT, 0, comm);
  MPI_Bcast(matrix[rows - 1], rows, MPI_INT, 0, comm);
}

void count_times_flag(int length, int takes_part, MPI_Comm comm) {
  double *values = new double[length];
  MPI_Send(values, length * takes_part, MPI_DOUBLE, 0, 0, comm);
}

void *xmalloc(size_t bytes);
void *checked_calloc(size_t count, size_t size, const char *file, int line);
void *vector_malloc(size_t elements);
void *pool_malloc(int pool, size_t bytes);
void *named_malloc(size_t size, const char *name, int count);

void wrapped_allocators(int n, MPI_Comm comm) {
  double *narrow = (double *)xmalloc(n * sizeof(float));
  MPI_Bcast(narrow, n, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
  int *counts = (int *)checked_calloc(n, sizeof(int), __FILE__, __LINE__);
  MPI_Bcast(counts, n, MPI_INT, 0, comm);
  MPI_Bcast(counts, n + 1, MPI_INT, 0, comm); // warn: buffer-overrun
  MPI_Bcast(named_malloc(sizeof(int), "pair", 2), 2, MPI_INT, 0, comm);
  MPI_Bcast(vector_malloc(n), n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(pool_malloc(0, n * sizeof(double)), n, MPI_DOUBLE, 0, comm);
}
