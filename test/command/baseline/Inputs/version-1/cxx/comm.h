#include <mpi.h>

namespace comm {

inline void bcast(void *data, int count, MPI_Datatype type) {
  MPI_Bcast(data, count, type, 0, MPI_COMM_WORLD);
}

template <class T> void bcast_as_int(T &value) {
  MPI_Bcast(&value, 1, MPI_INT, 0, MPI_COMM_WORLD);
}

template <class T> void bcast_as(T *data, int count, MPI_Datatype type) {
  MPI_Bcast(data, count, type, 0, MPI_COMM_WORLD);
}

class Channel {
public:
  void send(const void *data, int count, MPI_Datatype type) const {
    MPI_Send(data, count, type, peer, 0, MPI_COMM_WORLD);
  }
  void send_one(const void *data, MPI_Datatype type) const {
    send(data, 1, type);
  }

private:
  int peer = 1;
};

template <class T> struct Field {
  T *cells;
  void push(int n) { MPI_Bcast(cells, n, MPI_FLOAT, 0, MPI_COMM_WORLD); }
  void pull(int n) { MPI_Bcast(cells, n, MPI_FLOAT, 0, MPI_COMM_WORLD); }
};

} // namespace comm
