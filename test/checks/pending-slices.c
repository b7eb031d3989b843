// Receives that a loop posts for the slices of one array may not overlap.
// RUN: %check %s
#include <mpi.h>

void complain(void);

void by_running_offset(double *all, const int *counts, int peers, MPI_Request *r, MPI_Comm comm) {
  int offset = 0;
  for (int p = 0; p < peers; ++p) {
    const int n = counts[p];
    // note+2: "assuming that the loop makes this call more than once"
    // warn+1: overlap "reaches into the next slice"
    MPI_Irecv(all + offset, n + 1, MPI_DOUBLE, p, 0, comm, &r[p]);
    offset += n;
  }
}

void by_pointer(int *next, const int *counts, int peers, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0; p < peers; ++p) {
    MPI_Irecv(next, counts[p] + 2, MPI_INT, p, 0, comm, &r[p]); // warn: overlap
    next += counts[p];
  }
}

void without_the_factor(double *xyz, const int *counts, int peers, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0; p < peers; ++p) {
    MPI_Irecv(xyz, 3 * counts[p], MPI_DOUBLE, p, 0, comm, &r[p]); // warn: overlap
    xyz += counts[p];
  }
}

void from_the_end(int *all, int peers, MPI_Request *r, MPI_Comm comm) {
  for (int p = peers - 1; p >= 0; --p)
    MPI_Irecv(&all[3 * p], 3, MPI_INT, p, 0, comm, &r[p]);
}

void by_counter(float *all, int n, int peers, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0; p < peers; ++p)
    MPI_Irecv(&all[p * n], n + 1, MPI_FLOAT, p, 0, comm, &r[p]); // warn: overlap
}

void of_fixed_length(float *all, int peers, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0; p < peers; ++p)
    MPI_Irecv(&all[3 * p], 4, MPI_FLOAT, p, 0, comm, &r[p]); // warn: overlap
}

void one_for_each_peer(int *sizes, int me, int peers, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0; p < peers; ++p)
    if (p != me)
      MPI_Irecv(&sizes[p], 2, MPI_INT, p, 0, comm, &r[p]); // warn: overlap
}

void one_for_each_call(int *sizes, const int *sends, int peers, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0, next = 0; p < peers; ++p)
    if (sends[p]) {
      MPI_Irecv(sizes + next, 2, MPI_INT, p, 0, comm, &r[next]); // warn: overlap
      ++next;
    }
}

int by_table(int *all, const int *starts, int peers, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0; p < peers; ++p)
    // warn+1: overlap
    if (MPI_Irecv(all + starts[p], starts[p + 1] - starts[p] + 1, MPI_INT, p, 0, comm, &r[p])) {
      complain();
      return 1;
    }
  return 0;
}

void by_sums(int *all, const int *counts, int *starts, int peers, MPI_Request *r, MPI_Comm comm) {
  starts[0] = 0;
  for (int p = 1; p < peers; ++p)
    starts[p] = starts[p - 1] + counts[p - 1];
  for (int q = 0; q < peers; ++q)
    MPI_Irecv(all + starts[q], counts[q] + 1, MPI_INT, q, 0, comm, &r[q]); // warn: overlap
}

void by_total(int *all, const int *counts, int *starts, int peers, MPI_Request *r, MPI_Comm comm) {
  int total = 0;
  for (int p = 0; p < peers; ++p) {
    starts[p] = total;
    total += counts[p];
  }
  for (int q = 0; q < peers; ++q)
    MPI_Irecv(all + starts[q], counts[q] + 1, MPI_INT, q, 0, comm, &r[q]); // warn: overlap
}

void with_room(double *all, const int *counts, int peers, MPI_Request *r, MPI_Comm comm) {
  int offset = 0;
  for (int p = 0; p < peers; ++p) {
    MPI_Irecv(all + offset, counts[p] + 1, MPI_DOUBLE, p, 0, comm, &r[p]);
    offset += counts[p];
    ++offset;
  }
}

void one_at_a_time(int *all, int n, int peers, MPI_Comm comm) {
  MPI_Request request;
  for (int p = 0; p < peers; ++p) {
    MPI_Irecv(&all[p * n], n + 1, MPI_INT, p, 0, comm, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
}

void last_is_longer(int *all, int n, int peers, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0; p < peers; ++p)
    if (p == peers - 1)
      MPI_Irecv(&all[p * n], n + 1, MPI_INT, p, 0, comm, &r[p]);
    else
      MPI_Irecv(&all[p * n], n, MPI_INT, p, 0, comm, &r[p]);
}

void only_the_first_found(int *all, const int *has, int n, int peers, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0; p < peers; ++p)
    if (has[p]) {
      MPI_Irecv(&all[p * n], n + 1, MPI_INT, p, 0, comm, r);
      break;
    }
}

void first_and_last(int *all, const int *bounds, int peers, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0; p < peers; ++p)
    MPI_Irecv(all + bounds[2 * p], bounds[2 * p + 1] - bounds[2 * p] + 1, MPI_INT, p, 0, comm, &r[p]);
}

void every_other(int *all, int peers, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0; p < peers; ++p)
    if (p % 2 == 0)
      MPI_Irecv(&all[p], 2, MPI_INT, p, 0, comm, &r[p]);
}

void counted_inside(int *all, int peers, MPI_Request *r, MPI_Comm comm) {
  int offset = 0;
  for (int p = 0; p < peers; ++p) {
    MPI_Irecv(&all[offset], 3, MPI_INT, p, 0, comm, &r[p]);
    for (int axis = 0; axis < 3; ++axis)
      ++offset;
  }
}

void arrays_of_their_own(int **rows, int n, int peers, MPI_Request *r, MPI_Comm comm) {
  for (int p = 0; p < peers; ++p)
    MPI_Irecv(rows[p] + p * n, n + 1, MPI_INT, p, 0, comm, &r[p]);
}

void trace(const char *what, int peer);
void make_progress(MPI_Request *requests, int count);

void callee_has_no_way_to_the_requests(int *sizes, int peers, MPI_Comm comm) {
  MPI_Request requests[peers];
  for (int p = 0; p < peers; ++p) {
    trace("size", p);
    MPI_Irecv(sizes + p, 2, MPI_INT, p, 0, comm, &requests[p]); // warn: overlap
  }
  MPI_Waitall(peers, requests, MPI_STATUSES_IGNORE);
}

void callee_may_wait(int *sizes, int peers, MPI_Comm comm) {
  MPI_Request requests[peers];
  for (int p = 0; p < peers; ++p) {
    MPI_Irecv(sizes + p, 2, MPI_INT, p, 0, comm, &requests[p]);
    make_progress(requests, p + 1);
  }
}

void table_with_a_last_entry(int *all, const int *counts, int *starts, int peers, MPI_Request *r, MPI_Comm comm) {
  int total = 0;
  for (int p = 0; p < peers; ++p) {
    starts[p] = total;
    total += counts[p];
  }
  starts[peers] = total;
  for (int p = 0; p < peers; ++p)
    MPI_Irecv(all + starts[p], counts[p] + 1, MPI_INT, p, 0, comm, &r[p]); // warn: overlap
}
