// The size of a block that another function allocates, or that a loop records.
// RUN: %check %s

#include <mpi.h>
#include <stdlib.h>

struct Fixed {
  int length;
  float *samples;
};

void open_fixed(struct Fixed *signal, int length) {
  signal->length = length;
  // note+1: "assuming that the memory that is allocated here keeps its size"
  signal->samples = malloc(signal->length * sizeof(float));
}

void length_stays(struct Fixed *signal, MPI_Comm comm) {
  // warn+1: buffer-overrun
  MPI_Bcast(signal->samples, signal->length + 1, MPI_FLOAT, 0, comm);
}

struct Trimmed {
  int length;
  float *samples;
};

void open_trimmed(struct Trimmed *signal, int length) {
  signal->length = length;
  signal->samples = malloc(signal->length * sizeof(float));
}

void trim(struct Trimmed *signal, int length) { signal->length = length; }

void length_is_rewritten(struct Trimmed *signal, MPI_Comm comm) {
  MPI_Bcast(signal->samples, signal->length + 1, MPI_FLOAT, 0, comm);
}

struct Listed {
  int length;
  float *samples;
};

float silence[33];
struct Listed quiet = {32, silence};

void open_listed(struct Listed *signal, int length) {
  signal->length = length;
  signal->samples = malloc(signal->length * sizeof(float));
}

void also_set_by_an_initializer(struct Listed *signal, MPI_Comm comm) {
  MPI_Bcast(signal->samples, signal->length + 1, MPI_FLOAT, 0, comm);
}

static void halve(int *numbers, int count) {
  for (int each = 0; each < count; ++each)
    numbers[each] /= 2;
}

void sampled_lengths_stay(int count, MPI_Comm comm) {
  int *lengths = malloc(count * sizeof(int));
  MPI_Aint *starts = malloc(count * sizeof(MPI_Aint));
  for (int each = 0; each < count; ++each) {
    float *track = malloc(5 * sizeof(float));
    MPI_Get_address(track, &starts[each]);
    lengths[each] = 10;
  }
  MPI_Datatype tracks;
  // note+1: "assuming that the arrays keep what one iteration stores in them"
  MPI_Type_create_hindexed(count, lengths, starts, MPI_FLOAT, &tracks);
  MPI_Type_commit(&tracks);
  MPI_Bcast(MPI_BOTTOM, 1, tracks, 0, comm); // warn: buffer-overrun
  MPI_Type_free(&tracks);
}

void sampled_lengths_are_rewritten(int count, MPI_Comm comm) {
  int *lengths = malloc(count * sizeof(int));
  MPI_Aint *starts = malloc(count * sizeof(MPI_Aint));
  for (int each = 0; each < count; ++each) {
    float *track = malloc(5 * sizeof(float));
    MPI_Get_address(track, &starts[each]);
    lengths[each] = 10;
  }
  halve(lengths, count);
  MPI_Datatype tracks;
  MPI_Type_create_hindexed(count, lengths, starts, MPI_FLOAT, &tracks);
  MPI_Type_commit(&tracks);
  MPI_Bcast(MPI_BOTTOM, 1, tracks, 0, comm);
  MPI_Type_free(&tracks);
}

struct Aligned {
  int length;
  float *samples;
};

int open_aligned(struct Aligned *signal) {
  return posix_memalign((void **)&signal->samples, 64, signal->length * sizeof(float));
}

void set_through_a_cast(struct Aligned *signal, MPI_Comm comm) {
  // warn+1: buffer-overrun
  MPI_Bcast(signal->samples, signal->length + 1, MPI_FLOAT, 0, comm);
}

struct Envelope {
  long tag, size;
};

struct Mailbox {
  struct Envelope *next;
};

void open_mailbox(struct Mailbox *box) { box->next = malloc(sizeof *box->next); }

void holds_one_record(struct Mailbox *box, MPI_Comm comm) {
  MPI_Bcast(box->next, 2, MPI_LONG, 0, comm);
  // warn+1: buffer-overrun
  MPI_Bcast(box->next, 2 * sizeof *box->next, MPI_BYTE, 0, comm);
}
