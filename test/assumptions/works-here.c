// A mismatch of types that only moves the right bytes is a strict finding.
// RUN: %check %s

#include <mpi.h>
#include <stddef.h>
#include <stdint.h>

struct Probe {
  float depth;
  int32_t station;
};

void record_as_words(MPI_Comm comm) {
  struct Probe probe = {0};
  // strict+1: buffer-type "raw bytes"
  MPI_Bcast(&probe, sizeof probe / sizeof(int32_t), MPI_INT32_T, 0, comm);
}

void record_summed_as_words(MPI_Comm comm) {
  struct Probe probe = {0};
  // warn+1: buffer-type
  MPI_Allreduce(MPI_IN_PLACE, &probe, 2, MPI_INT32_T, MPI_SUM, comm);
}

void wide_integers_as_words(MPI_Comm comm) {
  int64_t stamps[3] = {0};
  MPI_Bcast(stamps, 6, MPI_INT32_T, 0, comm); // strict: buffer-type "raw bytes"
}

void words_cover_only_half(MPI_Comm comm) {
  int64_t stamps[3] = {0};
  MPI_Bcast(stamps, 3, MPI_INT32_T, 0, comm); // warn: buffer-type
}

void record_as_a_run_of_words(MPI_Comm comm) {
  struct Probe probes[4] = {{0}};
  MPI_Datatype words;
  MPI_Type_contiguous(sizeof *probes / sizeof(int32_t), MPI_INT32_T, &words);
  MPI_Type_commit(&words);
  MPI_Bcast(probes, 4, words, 0, comm); // strict: layout-mismatch
  MPI_Type_free(&words);
}

static MPI_Datatype probe_type(void) {
  const int lengths[] = {1, 1};
  const MPI_Aint offsets[] = {offsetof(struct Probe, depth),
                              offsetof(struct Probe, station)};
  const MPI_Datatype members[] = {MPI_FLOAT, MPI_INT32_T};
  MPI_Datatype type;
  MPI_Type_create_struct(2, lengths, offsets, members, &type);
  MPI_Type_commit(&type);
  return type;
}

void scalars_as_storage_for_records(MPI_Comm comm) {
  double storage[4] = {0};
  MPI_Datatype type = probe_type();
  MPI_Bcast(storage, 4, type, 0, comm); // strict: layout-mismatch "raw bytes"
  MPI_Type_free(&type);
}

void record_of_other_members(MPI_Comm comm) {
  struct {
    int32_t station;
    float depth;
  } swapped = {0};
  MPI_Datatype type = probe_type();
  // warn+2: layout-mismatch "'station'"
  // warn+1: layout-mismatch "'depth'"
  MPI_Bcast(&swapped, 1, type, 0, comm);
  MPI_Type_free(&type);
}

// Few programs count up to the sign bit of 64 bits.
void wide_unsigned_compared_as_signed(uint64_t bytes, MPI_Comm comm) {
  // strict+1: buffer-type
  MPI_Allreduce(MPI_IN_PLACE, &bytes, 1, MPI_INT64_T, MPI_MAX, comm);
  // strict+1: buffer-type
  MPI_Allreduce(MPI_IN_PLACE, &bytes, 1, MPI_INT64_T, MPI_MIN, comm);
}

void narrow_unsigned_compared_as_signed(uint32_t bytes, MPI_Comm comm) {
  // warn+1: buffer-type
  MPI_Allreduce(MPI_IN_PLACE, &bytes, 1, MPI_INT32_T, MPI_MAX, comm);
  // warn+1: buffer-type
  MPI_Allreduce(MPI_IN_PLACE, &bytes, 1, MPI_INT32_T, MPI_MIN, comm);
}
