! A gather needs room for as many ranks as its communicator can have.
! REQUIRES: fortran
! RUN: %check %s
module communicator_sizes
  use mpi_f08
  implicit none
contains
  subroutine duplicate_of_world(id)
    integer :: id, ids(1)
    type(MPI_Comm) :: team
    call MPI_Comm_dup(MPI_COMM_WORLD, team)
    ! note+1: "assuming that the communicator has more than one rank"
    call MPI_Allgather(id, 1, MPI_INTEGER, ids, 1, MPI_INTEGER, team) ! warn: buffer-overrun
  end subroutine

  subroutine duplicate_of_self(id)
    integer :: id, ids(1)
    type(MPI_Comm) :: team
    call MPI_Comm_dup(MPI_COMM_SELF, team)
    call MPI_Allgather(id, 1, MPI_INTEGER, ids, 1, MPI_INTEGER, team)
  end subroutine

  subroutine duplicate_has_the_size_of_its_origin(id)
    integer :: id, ids(1), members
    type(MPI_Comm) :: team
    call MPI_Comm_size(MPI_COMM_WORLD, members)
    call MPI_Comm_dup(MPI_COMM_WORLD, team)
    if (members < 2) call MPI_Allgather(id, 1, MPI_INTEGER, ids, 1, MPI_INTEGER, team)
  end subroutine

  subroutine one_colour_for_each_rank(id)
    integer :: id, ids(1), me
    type(MPI_Comm) :: team
    call MPI_Comm_rank(MPI_COMM_WORLD, me)
    call MPI_Comm_split(MPI_COMM_WORLD, me, me, team)
    call MPI_Allgather(id, 1, MPI_INTEGER, ids, 1, MPI_INTEGER, team)
  end subroutine

  subroutine one_colour_for_all_ranks(id)
    integer :: id, ids(1), me
    type(MPI_Comm) :: team
    call MPI_Comm_rank(MPI_COMM_WORLD, me)
    call MPI_Comm_split(MPI_COMM_WORLD, 0, me, team)
    call MPI_Allgather(id, 1, MPI_INTEGER, ids, 1, MPI_INTEGER, team) ! warn: buffer-overrun
  end subroutine
end module
