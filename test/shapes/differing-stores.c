// RUN: %check --default-only %s
// A global or a member holds several types, so a use must be wrong with each.
#include <mpi.h>

struct plan { MPI_Datatype row; };

void long_rows(struct plan *plan) { MPI_Type_contiguous(8, MPI_FLOAT, &plan->row); }
void short_rows(struct plan *plan) { MPI_Type_contiguous(4, MPI_FLOAT, &plan->row); }

void share(struct plan *plan, int *wrong) {
  float row[4];
  MPI_Bcast(row, 1, plan->row, 0, MPI_COMM_WORLD);
  MPI_Bcast(wrong, 1, plan->row, 0, MPI_COMM_WORLD); // warn: buffer-type
}

static MPI_Datatype real;

void use_floats(void) { real = MPI_FLOAT; }
void use_doubles(void) { real = MPI_DOUBLE; }

void either_precision(float *narrow, double *wide, short *neither) {
  MPI_Bcast(narrow, 1, real, 0, MPI_COMM_WORLD);
  MPI_Bcast(wide, 1, real, 0, MPI_COMM_WORLD);
  MPI_Bcast(neither, 1, real, 0, MPI_COMM_WORLD); // warn: buffer-type "by MPI_FLOAT"
}

static MPI_Datatype one_of_eight, one_of_nine;

#define CHOICE(name, type) void name(void) { one_of_eight = one_of_nine = type; }
CHOICE(use_int8, MPI_INT8_T) CHOICE(use_uint8, MPI_UINT8_T)
CHOICE(use_int16, MPI_INT16_T) CHOICE(use_uint16, MPI_UINT16_T)
CHOICE(use_int32, MPI_INT32_T) CHOICE(use_uint32, MPI_UINT32_T)
CHOICE(use_short, MPI_SHORT) CHOICE(use_int, MPI_INT)
void use_unsigned(void) { one_of_nine = MPI_UNSIGNED; }

// Each type overruns the buffer. The second call is a known miss: the budget is eight.
void many_types(void) {
  char bytes[4] = {0};
  MPI_Bcast(bytes, 5, one_of_eight, 0, MPI_COMM_WORLD); // warn: buffer-overrun
  MPI_Bcast(bytes, 5, one_of_nine, 0, MPI_COMM_WORLD);
}
