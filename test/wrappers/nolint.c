// RUN: %check %s
// A comment silences the finding on its line. Only one on the MPI call itself
// covers that call's callers.
#include <mpi.h>

static void spread(void *data, MPI_Datatype type) {
  MPI_Bcast(data, 1, type, 0, MPI_COMM_WORLD);
}

void at_the_caller(long *ids) {
  spread(ids, MPI_INT); // NOLINT
  spread(ids, MPI_INT); // NOLINT(mpi-datatype-buffer-type)
  // NOLINTNEXTLINE(mpi-datatype-*)
  spread(ids, MPI_INT);
  // NOLINTBEGIN(mpi-datatype-buffer-type)
  spread(ids, MPI_INT);
  // NOLINTEND(mpi-datatype-buffer-type)
  spread(ids, MPI_INT); // warn: buffer-type
  // warn+1: buffer-type
  spread(ids, MPI_INT); // NOLINT(mpi-datatype-leak)
}

static void spread_anything(void *data, int count, MPI_Datatype type) {
  // NOLINTNEXTLINE(mpi-datatype-buffer-type)
  MPI_Bcast(data, count, type, 0, MPI_COMM_WORLD);
}

static void spread_any_one(void *data, MPI_Datatype type) {
  spread_anything(data, 1, type);
}

void at_the_mpi_call(long *ids, double *areas) {
  int pair[2] = {0};
  spread_anything(ids, 1, MPI_INT);
  spread_any_one(areas, MPI_FLOAT);
  spread_anything(pair, 3, MPI_INT); // warn: buffer-overrun
}

static void forward(void *data, MPI_Datatype type) {
  spread(data, type); // NOLINT
}

void on_the_way(long *ids) {
  forward(ids, MPI_INT); // warn: buffer-type
}

void one_use_of_a_derived_type(double *top, double *bottom, MPI_Comm comm) {
  MPI_Datatype line;
  MPI_Type_contiguous(4, MPI_INT, &line);
  MPI_Type_commit(&line);
  MPI_Bcast(top, 1, line, 0, comm);    // NOLINT
  MPI_Bcast(bottom, 1, line, 0, comm); // warn: buffer-type
  MPI_Type_free(&line);
}

void silenced_type_explains_no_overrun(MPI_Comm comm) {
  float box[3] = {0};
  // warn+1: buffer-overrun
  MPI_Bcast(box, 3, MPI_DOUBLE, 0, comm); // NOLINT(mpi-datatype-buffer-type)
  MPI_Bcast(box, 3, MPI_DOUBLE, 0, comm); // NOLINT
}
