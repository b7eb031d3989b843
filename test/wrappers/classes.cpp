// RUN: %check %s
// Members, constructors, operators and lambdas are wrappers like any other.
#include <mpi.h>
#include <vector>

namespace net {

class Link {
public:
  void send(const void *data, int count, MPI_Datatype type) const {
    // note+1: "send' calls MPI_Send here"
    MPI_Send(data, count, type, peer, 0, MPI_COMM_WORLD);
  }
  void send_one(const void *data, MPI_Datatype type) const {
    send(data, 1, type); // note: "send_one' calls '"
  }
  static void spread(void *data, MPI_Datatype type = MPI_INT) {
    MPI_Bcast(data, 1, type, 0, MPI_COMM_WORLD); // note: "calls MPI_Bcast here"
  }
  void operator()(void *data, MPI_Datatype type) const {
    MPI_Recv(data, 1, type, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }

private:
  int peer = 1;
};

struct Announcement {
  Announcement(void *data, MPI_Datatype type) {
    MPI_Bcast(data, 1, type, 0, MPI_COMM_WORLD);
  }
};

} // namespace net

void members(const net::Link &link, long total, std::vector<double> &areas) {
  link.send_one(&total, MPI_INT); // warn: buffer-type "'&total' holds 'long'"
  link.send_one(&total, MPI_LONG);
  // warn+1: buffer-type "'areas.data()' holds 'double'"
  link.send(areas.data(), areas.size(), MPI_FLOAT);
  link.send(areas.data(), areas.size(), MPI_DOUBLE);
}

void default_argument(long total, int rank) {
  net::Link::spread(&total); // warn: buffer-type "'&total' holds 'long'"
  net::Link::spread(&rank);
}

void call_operator(const net::Link &link, long total) {
  link(&total, MPI_INT); // warn: buffer-type "'&total' holds 'long'"
  link(&total, MPI_LONG);
}

void constructor(long total) {
  net::Announcement wrong(&total, MPI_INT); // warn: buffer-type "'&total'"
  net::Announcement right(&total, MPI_LONG);
}

void lambda(long total, int rank) {
  auto spread = [](void *data, MPI_Datatype type) {
    MPI_Bcast(data, 1, type, 0, MPI_COMM_WORLD);
  };
  spread(&total, MPI_INT); // warn: buffer-type "'&total' holds 'long'"
  spread(&rank, MPI_INT);
}

void first_token_of_the_call(const net::Link &link, long total) {
  link // warn: buffer-type
      .send(&total, 1, MPI_INT);
}

static void spread_with_an_end(std::vector<int> &v) {
  // warn+1: buffer-overrun
  MPI_Bcast(v.data(), v.size() + 1, MPI_INT, 0, MPI_COMM_WORLD);
}

void count_is_wrong_for_any_caller(std::vector<int> &unknown) {
  std::vector<int> few(4), many(400);
  spread_with_an_end(few);
  spread_with_an_end(many);
  spread_with_an_end(unknown);
}

static void spread_total(long &total) {
  MPI_Bcast(&total, 1, MPI_INT, 0, MPI_COMM_WORLD); // warn: buffer-type
}

void reference_is_wrong_for_any_caller(long cells, long faces) {
  spread_total(cells);
  spread_total(faces);
}
