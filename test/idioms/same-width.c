// RUN: %check --default-only %s
// The same representation under another name.
#include <mpi.h>
#include <stddef.h>
#include <stdint.h>

enum phase { SETUP, SOLVE, OUTPUT };

// Each pair has the same width and kind on this target.
void integers(int64_t *id, size_t *bytes, ptrdiff_t *shift, uint8_t *mask, MPI_Comm comm) {
  MPI_Bcast(id, 1, MPI_LONG_LONG, 0, comm);
  MPI_Allreduce(MPI_IN_PLACE, bytes, 1, MPI_UNSIGNED_LONG_LONG, MPI_MAX, comm);
  MPI_Bcast(shift, 1, MPI_AINT, 0, comm);
  MPI_Bcast(mask, 1, MPI_UNSIGNED_CHAR, 0, comm);
}

// An enum fits MPI_INT, even in a maximum, though the compiler makes it unsigned.
void enumeration(enum phase *phase, MPI_Comm comm) {
  MPI_Bcast(phase, 1, MPI_INT, 0, comm);
  MPI_Allreduce(MPI_IN_PLACE, phase, 1, MPI_INT, MPI_MAX, comm);
}

// The pair types have no C name: every program declares its own.
int slowest_rank(double seconds, int rank, MPI_Comm comm) {
  struct {
    double value;
    int rank;
  } mine[2] = {{seconds, rank}, {-seconds, rank}}, worst[2];
  MPI_Allreduce(mine, worst, 2, MPI_DOUBLE_INT, MPI_MAXLOC, comm);
  return worst[0].rank;
}

struct status {
  enum phase phase;
  int64_t iterations;
};

// The same holds for the blocks of a struct type.
void members(MPI_Datatype *out) {
  int lengths[] = {1, 1};
  MPI_Aint at[] = {offsetof(struct status, phase), offsetof(struct status, iterations)};
  MPI_Datatype types[] = {MPI_INT, MPI_LONG_LONG_INT};
  MPI_Type_create_struct(2, lengths, at, types, out);
}
