// RUN: %check --default-only %s
// Each wrong use of a derived type is a finding, and so is each wrong block.
#include <mpi.h>
#include <stddef.h>

static void spread(void *data, int count, MPI_Datatype type) {
  // note+1: "'spread' calls MPI_Bcast here"
  MPI_Bcast(data, count, type, 0, MPI_COMM_WORLD);
}

void each_use(double *top, double *bottom, int *labels, MPI_Comm comm) {
  MPI_Datatype line;
  MPI_Type_contiguous(4, MPI_INT, &line); // note: "built here"
  MPI_Type_commit(&line);
  spread(top, 1, line);    // warn: buffer-type "'top' holds 'double'"
  spread(bottom, 1, line); // warn: buffer-type "'bottom' holds 'double'"
  spread(labels, 1, line);
  MPI_Bcast(top, 1, line, 0, comm);   // warn: buffer-type "'top'"
  MPI_Send(top, 1, line, 1, 0, comm); // warn: buffer-type "'top'"
  MPI_Type_free(&line);
}

struct probe {
  double place[3];
};
struct buoy {
  double place[3], depth;
};
static MPI_Datatype probe_type;

void make_probe_type(void) {
  // note+1: "built here"
  MPI_Type_contiguous(sizeof(struct probe), MPI_BYTE, &probe_type);
  MPI_Type_commit(&probe_type);
}

void spread_probes(struct probe *all, int n) { spread(all, n, probe_type); }

void spread_buoys(struct buoy *all, int n) {
  spread(all, n, probe_type); // warn: extent-mismatch "'struct buoy'"
}

void send_buoys(struct buoy *all, int n, MPI_Comm comm) {
  MPI_Send(all, n, probe_type, 1, 0, comm); // warn: extent-mismatch
}

void send_buoys_back(struct buoy *all, int n, MPI_Comm comm) {
  MPI_Send(all, n, probe_type, 0, 0, comm); // warn: extent-mismatch
}

struct edge {
  long from;
  double length;
  long to;
  double cost;
};

void constructor_explains_the_uses(struct edge *edge, MPI_Comm comm) {
  int ones[4] = {1, 1, 1, 1};
  MPI_Aint at[4] = {offsetof(struct edge, from), offsetof(struct edge, length),
                    offsetof(struct edge, to), offsetof(struct edge, cost)};
  MPI_Datatype types[4] = {MPI_INT, MPI_FLOAT, MPI_INT, MPI_DOUBLE}, type;
  // warn+3: layout-mismatch "'from'"
  // warn+2: layout-mismatch "'length'"
  // warn+1: layout-mismatch "'to'"
  MPI_Type_create_struct(4, ones, at, types, &type);
  MPI_Type_commit(&type);
  spread(edge, 1, type);
  MPI_Send(edge, 1, type, 1, 0, comm);
  MPI_Type_free(&type);
}
