// RUN: %check --default-only %s
// A pointer to a record may lead to more than that record.
#include <mpi.h>
#include <stddef.h>

struct header { int count, kind; };
struct sphere { struct header head; double centre[3]; };

static void send_two_blocks(void *data, const int *lengths, const MPI_Aint *places) {
  MPI_Datatype whole;
  MPI_Type_create_struct(2, lengths, places, (MPI_Datatype[]){MPI_INT, MPI_DOUBLE}, &whole);
  MPI_Type_commit(&whole);
  MPI_Send(data, 1, whole, 1, 0, MPI_COMM_WORLD);
  MPI_Type_free(&whole);
}

void payload_alone(struct header *head) {
  MPI_Send(head + 1, head->count, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
}

void header_and_payload(struct header *head) {
  send_two_blocks(head, (int[]){2, head->count}, (MPI_Aint[]){0, sizeof *head});
}

void through_base(struct header *head) {
  if (head->kind == 1)
    send_two_blocks(head, (int[]){2, 3}, (MPI_Aint[]){0, offsetof(struct sphere, centre)});
}
