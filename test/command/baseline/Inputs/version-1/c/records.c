#include "comm.h"
#include <stddef.h>

struct node {
  long id;
  float weight;
  double *links;
  short depth;
  double cost;
};

void share_nodes(struct node *first, struct node *second) {
  int lengths[5] = {1, 1, 1, 1, 1};
  MPI_Aint places[5] = {
      offsetof(struct node, id), offsetof(struct node, weight),
      offsetof(struct node, links), offsetof(struct node, depth),
      offsetof(struct node, cost)};
  MPI_Datatype types[5] = {MPI_INT, MPI_INT, MPI_DOUBLE, MPI_INT, MPI_DOUBLE};
  MPI_Datatype node_type;
  MPI_Type_create_struct(5, lengths, places, types, &node_type);
  MPI_Type_commit(&node_type);
  MPI_Bcast(first, 1, node_type, 0, MPI_COMM_WORLD);
  MPI_Send(second, 1, node_type, 1, 0, MPI_COMM_WORLD);
  comm_bcast(second, 1, node_type);
  MPI_Type_free(&node_type);
}

struct tracer {
  double place[3];
};
struct marker {
  double place[3], age;
};
static MPI_Datatype tracer_type;

void make_tracer_type(void) {
  MPI_Type_contiguous(sizeof(struct tracer), MPI_BYTE, &tracer_type);
  MPI_Type_commit(&tracer_type);
}

void send_tracers(struct tracer *all, int n) {
  MPI_Send(all, n, tracer_type, 1, 0, MPI_COMM_WORLD);
}

void send_markers(struct marker *all, int n) {
  MPI_Send(all, n, tracer_type, 1, 1, MPI_COMM_WORLD);
}

void share_markers(struct marker *all, int n) {
  MPI_Bcast(all, n, tracer_type, 0, MPI_COMM_WORLD);
}

void pass_markers(struct marker *all, int n) {
  comm_bcast(all, n, tracer_type);
}

void share_lines(double *top, double *bottom, float *side) {
  MPI_Datatype line;
  MPI_Type_contiguous(4, MPI_INT, &line);
  MPI_Type_commit(&line);
  MPI_Bcast(top, 1, line, 0, MPI_COMM_WORLD);
  MPI_Bcast(bottom, 1, line, 0, MPI_COMM_WORLD);
  MPI_Send(side, 1, line, 1, 0, MPI_COMM_WORLD);
  comm_bcast(bottom, 1, line);
  MPI_Type_free(&line);
}

struct chain {
  double *next;
  long length;
  unsigned flags;
  float load;
};

void describe_chain(MPI_Datatype *type) {
  int lengths[4] = {1, 1, 1, 1};
  MPI_Aint places[4] = {
      offsetof(struct chain, next), offsetof(struct chain, length),
      offsetof(struct chain, flags), offsetof(struct chain, load)};
  MPI_Datatype types[4] = {MPI_DOUBLE, MPI_INT, MPI_INT, MPI_INT};
  MPI_Type_create_struct(4, lengths, places, types, type);
}
