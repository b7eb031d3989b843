// A tuple as a list of heads and tails, whose accessors call each other.
// RUN: %check --default-only %s

#include <mpi.h>

struct End {};

template <typename Head, typename Tail> struct List {
  Head First;
  Tail Rest;
};

template <int Position, typename L> auto &get(L &All) {
  if constexpr (Position == 0)
    return All.First;
  else
    return get<Position - 1>(All.Rest);
}

using Five =
    List<int, List<int, List<int, List<int, List<double, List<int, End>>>>>>;

void share(Five &All, MPI_Comm Comm) {
  MPI_Bcast(&get<4>(All), 1, MPI_DOUBLE, 0, Comm);
  MPI_Bcast(&get<4>(All), 2, MPI_DOUBLE, 0, Comm); // warn: buffer-type
}
