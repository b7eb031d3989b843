// Counts and functions whose names mirror each other are the ends of a message.
// RUN: %check --default-only %s
#include <mpi.h>

#define NONE MPI_STATUS_IGNORE

struct Halo {
  int peers, *rank, *n_send, *n_recv;
  double **out, **in;
};

void exchange(struct Halo *h, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0; p < h->peers; ++p) {
    MPI_Irecv(h->in[p], 3 * h->n_recv[p], MPI_DOUBLE, h->rank[p], 1, comm, &r[p]);
    // note+2: "assuming that counts with mirrored names are equal at the two ends"
    // warn+1: signature-mismatch "its receive"
    MPI_Send(h->out[p], 3 * h->n_send[p] + 1, MPI_DOUBLE, h->rank[p], 1, comm);
  }
}

void answer(long *out, long *in, int scount, int rcount, int to, int from, MPI_Comm comm) {
  // warn+1: signature-mismatch
  MPI_Sendrecv(out, rcount + 2, MPI_LONG, to, 2, in, scount, MPI_LONG, from, 2, comm, NONE);
}

void transpose(float *out, float *in, int sendCount, int recvCount, MPI_Comm comm) {
  // warn+1: signature-mismatch "the two sides of MPI_Alltoall differ"
  MPI_Alltoall(out, sendCount, MPI_FLOAT, in, recvCount - 1, MPI_FLOAT, comm);
}

void row_starts(int *out, int *in, int rows_out, int rows_in, int to, int from, MPI_Comm comm) {
  MPI_Sendrecv(out, rows_out + 1, MPI_INT, to, 3, in, rows_in + 1, MPI_INT, from, 3, comm, NONE);
}

void told_with_its_header(int *out, int *in, int nsend, int to, int from, MPI_Comm comm) {
  int whole = nsend + 1, nrecv;
  MPI_Sendrecv(&whole, 1, MPI_INT, to, 4, &nrecv, 1, MPI_INT, from, 4, comm, NONE);
  MPI_Sendrecv(out, nsend + 1, MPI_INT, to, 5, in, nrecv, MPI_INT, from, 5, comm, NONE);
}

struct Plan {
  int words_out, words_in, slots_out, slots_in;
};

void agree(struct Plan *plan, int width, int to, int from, MPI_Comm comm) {
  int whole = plan->words_out + 1;
  MPI_Sendrecv(&whole, 1, MPI_INT, to, 11, &plan->words_in, 1, MPI_INT, from, 11, comm, NONE);
  plan->slots_out = width;
  plan->slots_in = width + 1;
}

void agreed_elsewhere(struct Plan *plan, float *out, float *in, int to, int from, MPI_Comm comm) {
  MPI_Sendrecv(out, plan->words_out + 1, MPI_FLOAT, to, 12, in, plan->words_in, MPI_FLOAT, from, 12, comm, NONE);
  MPI_Alltoall(out, plan->slots_out + 1, MPI_FLOAT, in, plan->slots_in, MPI_FLOAT, comm);
}

static void shift(float *out, float *in, int nsnd, int nrcv, int to, int from, MPI_Comm comm) {
  MPI_Sendrecv(out, nsnd + 1, MPI_FLOAT, to, 13, in, nrcv, MPI_FLOAT, from, 13, comm, NONE);
}

void added_by_the_caller(float *out, float *in, int mine, int theirs, int to, int from, MPI_Comm comm) {
  shift(out, in, mine, theirs + 1, to, from, comm);
}

int into_a_capacity(short *out, short *in, int sendlen, int recvlen, int to, int from, MPI_Comm comm) {
  MPI_Status status;
  MPI_Sendrecv(out, sendlen + 1, MPI_SHORT, to, 6, in, recvlen, MPI_SHORT, from, 6, comm, &status);
  MPI_Get_count(&status, MPI_SHORT, &recvlen);
  return recvlen;
}

void names(char *out, char *in, int len_out, int len_in, int to, int from, MPI_Comm comm) {
  MPI_Sendrecv(out, len_out + 1, MPI_CHAR, to, 7, in, len_in, MPI_CHAR, from, 7, comm, NONE);
}

void send_block(void *data, int bytes, int dest, MPI_Comm comm) {
  MPI_Send(data, bytes + 1, MPI_BYTE, dest, 8, comm); // warn: signature-mismatch "which is less"
}

void recv_block(void *data, int bytes, int source, MPI_Comm comm) {
  MPI_Recv(data, bytes, MPI_BYTE, source, 8, comm, NONE);
}

void send_samples(void *samples, int n, int dest, int tag, MPI_Comm comm) {
  MPI_Send(samples, n, MPI_UINT64_T, dest, tag, comm); // warn: signature-mismatch "MPI_UINT32_T is expected"
}

void recv_samples(void *samples, int n, int source, int tag, MPI_Comm comm) {
  MPI_Recv(samples, n, MPI_UINT32_T, source, tag, comm, NONE);
}

void send_line(const char *line, int length, int dest, MPI_Comm comm) {
  MPI_Send(line, length + 1, MPI_CHAR, dest, 9, comm);
}

void recv_line(char *line, int length, int source, MPI_Comm comm) {
  MPI_Recv(line, length, MPI_CHAR, source, 9, comm, NONE);
}

struct Image {
  int rank, width, height;
  unsigned *pixels, *theirs;
};

void merge(struct Image *image, int ranks, MPI_Comm comm) {
  if (image->rank == 0)
    for (int p = 1; p < ranks; ++p)
      // warn+1: signature-mismatch
      MPI_Recv(image->theirs, image->width * image->height, MPI_UNSIGNED, p, 10, comm, NONE);
  else
    MPI_Send(image->pixels, image->width * image->height + 1, MPI_UNSIGNED, 0, 10, comm);
}

extern int my_rank;

void share_out(int *all, int *counts, int *starts, int *mine, MPI_Comm comm) {
  if (my_rank == 0)
    // warn+1: signature-mismatch "the rank's own count"
    MPI_Scatterv(all, counts, starts, MPI_INT, mine, counts[my_rank] + 1, MPI_INT, 0, comm);
}
