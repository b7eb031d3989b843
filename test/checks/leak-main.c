// RUN: %check %s
// Handles that are made once, in a whole program.
#include <mpi.h>

static MPI_Datatype point_type, edge_type;

static void create_types(void) {
  MPI_Type_contiguous(3, MPI_DOUBLE, &point_type); // strict: leak
  MPI_Type_commit(&point_type);
  // Freed by destroy_types.
  MPI_Type_contiguous(2, MPI_INT, &edge_type);
  MPI_Type_commit(&edge_type);
}

static void destroy_types(void) { MPI_Type_free(&edge_type); }

static MPI_Datatype colour_type(void) {
  static MPI_Datatype type = MPI_DATATYPE_NULL;
  if (type == MPI_DATATYPE_NULL) {
    MPI_Type_contiguous(4, MPI_FLOAT, &type); // strict: leak
    MPI_Type_commit(&type);
  }
  return type;
}

int main(int argc, char **argv) {
  double grid[8][8] = {{0}};
  float colour[4] = {0};
  MPI_Datatype column;

  MPI_Init(&argc, &argv);
  create_types();
  MPI_Type_vector(8, 1, 8, MPI_DOUBLE, &column); // strict: leak
  MPI_Type_commit(&column);
  MPI_Bcast(grid, 1, column, 0, MPI_COMM_WORLD);

  for (int step = 0; step < 3; step++) {
    MPI_Datatype row;
    MPI_Type_contiguous(8, MPI_DOUBLE, &row); // warn: leak
    MPI_Type_commit(&row);
    MPI_Bcast(grid[step], 1, row, 0, MPI_COMM_WORLD);
    MPI_Bcast(colour, 1, colour_type(), 0, MPI_COMM_WORLD);
  }

  destroy_types();
  MPI_Finalize();
  return 0;
}
