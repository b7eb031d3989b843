// A gather needs room for as many ranks as its communicator can have.
// RUN: %check %s

#include <mpi.h>

void duplicate_of_world(long id) {
  long ids[1];
  MPI_Comm team;
  MPI_Comm_dup(MPI_COMM_WORLD, &team);
  // note+2: "assuming that the communicator has more than one rank"
  // warn+1: buffer-overrun
  MPI_Allgather(&id, 1, MPI_LONG, ids, 1, MPI_LONG, team);
}

void duplicate_of_self(long id) {
  long ids[1];
  MPI_Comm team;
  MPI_Comm_dup(MPI_COMM_SELF, &team);
  MPI_Allgather(&id, 1, MPI_LONG, ids, 1, MPI_LONG, team);
}

void duplicate_has_the_size_of_its_origin(long id) {
  long ids[1];
  int members;
  MPI_Comm team;
  MPI_Comm_size(MPI_COMM_WORLD, &members);
  MPI_Comm_dup(MPI_COMM_WORLD, &team);
  if (members < 2)
    MPI_Allgather(&id, 1, MPI_LONG, ids, 1, MPI_LONG, team);
  else // warn+1: buffer-overrun
    MPI_Allgather(&id, 1, MPI_LONG, ids, 1, MPI_LONG, team);
}

void one_colour_for_each_rank(long id) {
  long ids[1];
  int me;
  MPI_Comm team;
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_split(MPI_COMM_WORLD, me, me, &team);
  MPI_Allgather(&id, 1, MPI_LONG, ids, 1, MPI_LONG, team);
}

void one_colour_for_all_ranks(long id) {
  long ids[1];
  int me;
  MPI_Comm team;
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_split(MPI_COMM_WORLD, 0, me, &team);
  // note+2: "assuming that the communicator has more than one rank"
  // warn+1: buffer-overrun
  MPI_Allgather(&id, 1, MPI_LONG, ids, 1, MPI_LONG, team);
}

int world_members;

void count_members(void) { MPI_Comm_size(MPI_COMM_WORLD, &world_members); }

void size_kept_in_a_global(long id) {
  long ids[1];
  if (world_members == 1)
    MPI_Allgather(&id, 1, MPI_LONG, ids, 1, MPI_LONG, MPI_COMM_WORLD);
}

void size_in_a_global_is_larger(long id) {
  long ids[1];
  if (world_members > 1) // warn+1: buffer-overrun
    MPI_Allgather(&id, 1, MPI_LONG, ids, 1, MPI_LONG, MPI_COMM_WORLD);
}

// Each side receives from the other group, whose size is not known.
void gather_from_the_parents(long id) {
  long ids[1];
  MPI_Comm parents;
  MPI_Comm_get_parent(&parents);
  MPI_Allgather(&id, 1, MPI_LONG, ids, 1, MPI_LONG, parents);
}

void no_room_for_one_parent(long id) {
  long pair[2] = {id, id}, ids[1];
  MPI_Comm parents;
  MPI_Comm_get_parent(&parents);
  // warn+1: buffer-overrun
  MPI_Allgather(pair, 2, MPI_LONG, ids, 2, MPI_LONG, parents);
}
