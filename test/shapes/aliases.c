// RUN: %check --default-only %s
// A variable may change under another name, and a handle by a copy of its bytes.
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

static int width;
static float scale;

void narrowed_through_a_pointer(int *limit, MPI_Comm comm) {
  double row[2] = {0};
  width = 9;
  *limit = 2;
  MPI_Bcast(row, width, MPI_DOUBLE, 0, comm);
}

void narrowed_by_its_name(int *limit, MPI_Comm comm) {
  double row[2] = {0};
  *limit = 9;
  width = 2;
  MPI_Bcast(row, *limit, MPI_DOUBLE, 0, comm);
}

void another_type_is_no_alias(long *total, MPI_Comm comm) {
  double row[2] = {0};
  width = 9;
  *total = 2;
  MPI_Bcast(row, width, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

void an_element_is_no_scalar(int *labels, MPI_Comm comm) {
  double row[2] = {0};
  width = 9;
  labels[3] = 2;
  MPI_Bcast(row, width, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

struct Setting {
  int key, length;
};
const struct Setting *find(const struct Setting *table, int key);

void changed_where_it_was_found(MPI_Comm comm) {
  struct Setting table[] = {{0, 0}, {1, 0}};
  struct Setting *found = (struct Setting *)find(table, 1);
  table[1].length = 9;
  found->length = 2;
  double row[2] = {0};
  MPI_Bcast(row, table[1].length, MPI_DOUBLE, 0, comm);
}

void a_parameter_is_older_than_a_local(struct Setting *other, MPI_Comm comm) {
  struct Setting table[] = {{0, 0}, {1, 0}};
  find(table, 1);
  table[1].length = 9;
  other->length = 2;
  double row[2] = {0};
  MPI_Bcast(row, table[1].length, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

struct Channel {
  int peer;
  MPI_Datatype element;
};
void open_for_labels(struct Channel *c) { c->element = MPI_INT; }
void restore(struct Channel *c, const char *saved) {
  memcpy(&c->element, saved, sizeof c->element);
}
void send_scale(const struct Channel *c, MPI_Comm comm) {
  MPI_Send(&scale, 1, c->element, c->peer, 0, comm);
}

static MPI_Datatype current;
void use_labels(void) { current = MPI_INT; }
void use_saved(const void *saved) { memmove(&current, saved, sizeof current); }
void share_scale(MPI_Comm comm) { MPI_Bcast(&scale, 1, current, 0, comm); }

// A copy of a whole record brings no handle that its member did not have.
struct Port {
  int peer;
  MPI_Datatype element;
};
void open_port(struct Port *p) { p->element = MPI_INT; }
void copy_port(struct Port *to, const struct Port *from) { *to = *from; }
void send_to_port(const struct Port *p, MPI_Comm comm) {
  MPI_Send(&scale, 1, p->element, p->peer, 0, comm); // warn: buffer-type
}
