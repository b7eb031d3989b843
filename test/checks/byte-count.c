// RUN: %check %s
#include <mpi.h>
#include <stdlib.h>

struct atom {
  double position[3], charge;
  long id;
};
struct bond {
  long ends[2];
  double length;
};
struct header {
  int kind, length;
};
struct packet {
  struct header head;
  double values[4];
};
struct packet_start {
  int kind, length;
};

void size_of_the_pointer(struct atom *atom, char *name, MPI_Comm comm) {
  MPI_Bcast(atom, sizeof atom, MPI_BYTE, 0, comm); // warn: byte-count "the pointer"
  MPI_Bcast(name, sizeof name, MPI_CHAR, 0, comm); // warn: byte-count
}

// A double has the size of a pointer here.
void pointer_of_equal_size(double *step, MPI_Comm comm) {
  MPI_Bcast(step, sizeof step, MPI_BYTE, 0, comm); // strict: byte-count
}

void size_of_another_record(struct atom *atoms, int n, MPI_Comm comm) {
  size_t bytes = n * sizeof(struct bond); // note: "the size is taken here"
  MPI_Bcast(atoms, bytes, MPI_BYTE, 0, comm); // warn: byte-count "'struct bond' (24)"
}

static void share(void *items, int n, size_t each, MPI_Comm comm) {
  MPI_Bcast(items, n * each, MPI_BYTE, 0, comm);
}

void through_a_wrapper(struct atom *atoms, int n, MPI_Comm comm) {
  share(atoms, n, sizeof *atoms, comm);
  share(atoms, n, sizeof(struct bond), comm); // warn: byte-count
}

void type_of_another_record(struct atom *atom, MPI_Comm comm) {
  MPI_Datatype bond;
  MPI_Type_contiguous(sizeof(struct bond), MPI_BYTE, &bond);
  MPI_Type_commit(&bond);
  MPI_Bcast(atom, 1, bond, 0, comm); // warn: byte-count
  MPI_Type_free(&bond);
}

void size_of_a_smaller_number(int n, double *scratch, MPI_Comm comm) {
  long *ids = calloc(n, sizeof *ids);
  MPI_Bcast(ids, n * sizeof(int), MPI_BYTE, 0, comm); // warn: byte-count
  MPI_Bcast(scratch, n * sizeof(int), MPI_BYTE, 0, comm); // strict: byte-count
  free(ids);
}

void size_of_a_handle(MPI_File file, MPI_Offset n, long double *values,
                      short *flags, int bytes, MPI_Comm comm) {
  // warn+1: byte-count "the size of a handle"
  MPI_File_read_at(file, n * sizeof(MPI_LONG_DOUBLE), values, 1, MPI_LONG_DOUBLE, MPI_STATUS_IGNORE);
  MPI_Bcast(flags, bytes / sizeof(MPI_SHORT), MPI_SHORT, 0, comm); // warn: byte-count
  // strict+1: byte-count
  MPI_File_seek(file, n * sizeof(MPI_SHORT), MPI_SEEK_SET);
}

void right_sizes(struct atom *atoms, struct packet *packet, int n,
                 MPI_Datatype *handles, MPI_Comm comm) {
  MPI_Bcast(atoms, n * sizeof(struct atom), MPI_BYTE, 0, comm);
  MPI_Bcast(atoms, 3 * sizeof(double), MPI_BYTE, 0, comm);
  MPI_Bcast(packet, sizeof(struct header), MPI_BYTE, 0, comm);
  MPI_Bcast(&packet->head, sizeof *packet, MPI_BYTE, 0, comm);
  MPI_Bcast(packet, sizeof(struct header) + n * sizeof(double), MPI_BYTE, 0, comm);
  MPI_Bcast(packet, sizeof(struct packet_start), MPI_BYTE, 0, comm);
  MPI_Bcast(handles, n * sizeof(MPI_Datatype), MPI_BYTE, 0, comm);
}

void bytes_as_storage(char *storage, int n, MPI_Comm comm) {
  MPI_Bcast(storage, n * sizeof(struct bond), MPI_BYTE, 0, comm);
}

void size_of_a_handle_variable(MPI_File file, MPI_Offset n, int row, MPI_Datatype *types) {
  MPI_Datatype element = MPI_SHORT;
  // warn+1: byte-count "the size of a handle"
  MPI_Type_create_resized(element, 0, sizeof element, &types[0]);
  MPI_Type_create_hvector(4, 1, row * sizeof element, element, &types[1]); // warn: byte-count
  MPI_File_seek(file, n * sizeof element, MPI_SEEK_SET); // strict: byte-count
}

void size_of_what_a_handle_describes(int row, MPI_Datatype *type) {
  int size;
  MPI_Datatype element = MPI_SHORT;
  MPI_Type_size(element, &size);
  MPI_Type_create_hvector(4, 1, (MPI_Aint)row * size, element, type);
}

void one_byte_more(int *starts, struct bond *bond, char *name, int n, MPI_Comm comm) {
  MPI_Bcast(starts, n * sizeof *starts + 1, MPI_BYTE, 0, comm); // strict: byte-count "one byte more"
  MPI_Bcast(starts, (n + 1) * sizeof *starts, MPI_BYTE, 0, comm);
  MPI_Bcast(name, n * sizeof *name + 1, MPI_BYTE, 0, comm);
  MPI_Bcast(bond, sizeof *bond + 1, MPI_BYTE, 0, comm); // strict: byte-count
}

void block_with_room_for_a_flag(int n, MPI_Comm comm) {
  int *starts = calloc(1, n * sizeof *starts + 1);
  MPI_Bcast(starts, n * sizeof *starts + 1, MPI_BYTE, 0, comm);
  free(starts);
}

struct segment {
  int id, key;
  char flag;
};

void end_inside_a_member(struct segment *s, MPI_Comm comm) {
  MPI_Bcast(&s->id, sizeof(int) + 1, MPI_BYTE, 0, comm); // warn: byte-count "inside the member 'key'"
  MPI_Bcast(&s->id, 2 * sizeof(int), MPI_BYTE, 0, comm);
  MPI_Bcast(&s->key, sizeof(int) + 1, MPI_BYTE, 0, comm);
}

struct Link {
  unsigned long long from, to;
};

void words_for_bytes(struct Link *links, int count, MPI_Comm comm) {
  MPI_Datatype link;
  MPI_Type_contiguous(sizeof(struct Link) / sizeof(char), MPI_UNSIGNED_LONG_LONG, &link);
  MPI_Type_commit(&link);
  MPI_Bcast(links, count, link, 0, comm); // warn: byte-count "for each byte of"
  MPI_Type_free(&link);
}

static void share_bytes(void *data, int bytes, MPI_Comm comm) {
  MPI_Bcast(data, bytes + 1, MPI_BYTE, 0, comm);
}

void wrapper_adds_a_byte(double *values, int n, MPI_Comm comm) {
  share_bytes(values, n * sizeof *values, comm); // warn: byte-count "one byte more"
}

static void share_with_mark(void *data, int bytes, MPI_Comm comm) {
  ((char *)data)[bytes] = '.';
  MPI_Bcast(data, bytes + 1, MPI_BYTE, 0, comm);
}

void wrapper_adds_a_mark(double *values, int n, MPI_Comm comm) {
  share_with_mark(values, n * sizeof *values, comm); // strict: byte-count "one byte more"
}

void count_in_bytes_beside_a_capacity(int capacity, int used, MPI_Comm comm) {
  int *keys = calloc(capacity, sizeof *keys);
  MPI_Bcast(keys, used, MPI_INT, 0, comm);
  MPI_Bcast(keys, used * sizeof *keys, MPI_INT, 0, comm); // warn: buffer-type "number of bytes"
}

struct Sample { double time, value; };
struct Series { struct Sample *samples; int length; };

void member_with_one_byte_more(struct Series *series, MPI_Comm comm) {
  // warn+1: byte-count "one byte more"
  MPI_Bcast(series->samples, sizeof(struct Sample) * series->length + 1, MPI_BYTE, 0, comm);
}
