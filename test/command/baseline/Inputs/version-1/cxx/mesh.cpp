#include "comm.h"
#include <vector>

namespace mesh {

void share_sizes(long &cells, long &faces, double &volume) {
  comm::bcast(&cells, 1, MPI_INT);
  comm::bcast(&faces, 1, MPI_INT);
  comm::bcast(&volume, 1, MPI_FLOAT);
}

void share_by_template(long &cells, long &faces, double &volume, int &rank) {
  comm::bcast_as_int(cells);
  comm::bcast_as_int(faces);
  comm::bcast_as_int(volume);
  comm::bcast_as_int(rank);
}

void share_arrays(std::vector<double> &areas, std::vector<long> &ids) {
  comm::bcast_as(areas.data(), areas.size(), MPI_FLOAT);
  comm::bcast_as(ids.data(), ids.size(), MPI_INT);
}

void share_one_more(std::vector<int> &owners) {
  MPI_Bcast(owners.data(), owners.size() + 1, MPI_INT, 0, MPI_COMM_WORLD);
}

void report(const comm::Channel &channel, long steps, double time) {
  channel.send(&steps, 1, MPI_INT);
  channel.send_one(&steps, MPI_INT);
  channel.send_one(&time, MPI_FLOAT);
}

void refresh(comm::Field<double> &heat, comm::Field<int> &zones) {
  heat.push(8);
  heat.pull(8);
  zones.push(8);
}

} // namespace mesh
