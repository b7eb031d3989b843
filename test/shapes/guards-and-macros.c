// RUN: %check --default-only %s
// Error handling and macros around the calls, each faulty and right.
#include <assert.h>
#include <mpi.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  double mass;
  int id;
  double scratch;
} Tracer;

static MPI_Datatype mass_and_id(void) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {offsetof(Tracer, mass), offsetof(Tracer, id)};
  MPI_Datatype types[] = {MPI_DOUBLE, MPI_INT}, type;
  MPI_Type_create_struct(2, lengths, at, types, &type);
  return type;
}

// The test points the wrong way, so the resize is skipped.
void conditional_resize_faulty(Tracer *tracers, MPI_Comm comm) {
  MPI_Datatype type = mass_and_id();
  MPI_Aint lb, extent;
  MPI_Type_get_extent(type, &lb, &extent);
  if (extent > (MPI_Aint)sizeof(Tracer)) {
    MPI_Datatype old = type;
    MPI_Type_create_resized(old, 0, sizeof(Tracer), &type);
    MPI_Type_free(&old);
  }
  MPI_Type_commit(&type);
  MPI_Bcast(tracers, 8, type, 0, comm); // warn: extent-mismatch
  MPI_Type_free(&type);
}

// No path skips the resize with a wrong extent.
void conditional_resize_right(Tracer *tracers, MPI_Comm comm) {
  MPI_Datatype type = mass_and_id();
  MPI_Aint lb, extent;
  MPI_Type_get_extent(type, &lb, &extent);
  if (extent != sizeof(Tracer)) {
    MPI_Datatype old = type;
    MPI_Type_create_resized(old, 0, sizeof(Tracer), &type);
    MPI_Type_free(&old);
  }
  MPI_Type_commit(&type);
  MPI_Bcast(tracers, 8, type, 0, comm);
  MPI_Type_free(&type);
}

int joined_by_or_faulty(float *x, MPI_Comm comm) {
  MPI_Datatype triple;
  if (MPI_Type_contiguous(3, MPI_DOUBLE, &triple) || MPI_Type_commit(&triple))
    return -1;
  MPI_Bcast(x, 1, triple, 0, comm); // warn: buffer-type
  return MPI_Type_free(&triple);
}

// Past the test, both calls have run.
int joined_by_or_right(double *x, MPI_Comm comm) {
  MPI_Datatype triple;
  if (MPI_Type_contiguous(3, MPI_DOUBLE, &triple) != MPI_SUCCESS ||
      MPI_Type_commit(&triple) != MPI_SUCCESS)
    return -1;
  MPI_Bcast(x, 1, triple, 0, comm);
  return MPI_Type_free(&triple);
}

int guarded_steps_faulty(MPI_Comm comm) {
  int ids[10] = {0};
  MPI_Datatype odd;
  int rc = MPI_Type_vector(6, 1, 2, MPI_INT, &odd);
  if (rc == MPI_SUCCESS)
    rc = MPI_Type_commit(&odd);
  if (rc == MPI_SUCCESS)
    rc = MPI_Send(ids + 1, 1, odd, 1, 0, comm); // warn: buffer-overrun
  if (rc == MPI_SUCCESS)
    rc = MPI_Type_free(&odd);
  return rc;
}

// A step that is skipped skips all later ones.
int guarded_steps_right(MPI_Comm comm) {
  int ids[10] = {0};
  MPI_Datatype odd;
  int rc = MPI_Type_vector(5, 1, 2, MPI_INT, &odd);
  if (!rc)
    rc = MPI_Type_commit(&odd);
  if (!rc)
    rc = MPI_Send(ids + 1, 1, odd, 1, 0, comm);
  if (!rc)
    rc = MPI_Type_free(&odd);
  return rc;
}

#define CALL(routine, arguments)                                                                   \
  do {                                                                                             \
    if (routine arguments != MPI_SUCCESS) {                                                        \
      fprintf(stderr, "%s failed\n", #routine);                                                    \
      abort();                                                                                     \
    }                                                                                              \
  } while (0)
#define PAR(name, ...) MPI_##name(__VA_ARGS__)

void name_as_macro_argument_faulty(long *cells, short *level, MPI_Comm comm) {
  CALL(MPI_Bcast, (cells, 1, MPI_INT, 0, comm)); // warn: buffer-type
  PAR(Bcast, level, 1, MPI_INT, 0, comm);        // warn: buffer-type
}

// The same macros with matching types.
void name_as_macro_argument_right(long *cells, short *level, MPI_Comm comm) {
  CALL(MPI_Bcast, (cells, 1, MPI_LONG, 0, comm));
  PAR(Bcast, level, 1, MPI_SHORT, 0, comm);
}

#define TRY(call)                                                                                  \
  do {                                                                                             \
    int status_ = (call);                                                                          \
    if (status_ != MPI_SUCCESS)                                                                    \
      return status_;                                                                              \
  } while (0)
#define MUST(call)                                                                                 \
  ({                                                                                               \
    int status_ = (call);                                                                          \
    assert(status_ == MPI_SUCCESS);                                                                \
    status_;                                                                                       \
  })

int checking_macros_faulty(int *ids, MPI_Comm comm) {
  MPI_Datatype pair;
  MUST(MPI_Type_contiguous(2, MPI_LONG, &pair));
  TRY(MPI_Type_commit(&pair));
  TRY(MPI_Send(ids, 4, pair, 1, 0, comm)); // warn: buffer-type
  TRY(MPI_Type_free(&pair));
  return MPI_SUCCESS;
}

// The early returns are taken only when MPI has failed.
int checking_macros_right(long *ids, MPI_Comm comm) {
  MPI_Datatype pair;
  MUST(MPI_Type_contiguous(2, MPI_LONG, &pair));
  TRY(MPI_Type_commit(&pair));
  TRY(MPI_Send(ids, 4, pair, 1, 0, comm));
  TRY(MPI_Type_free(&pair));
  return MPI_SUCCESS;
}
