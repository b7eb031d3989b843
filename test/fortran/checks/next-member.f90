! RUN: %check --default-only %s
module next_member
  use mpi
  implicit none
  type segment_map
    integer :: owner, segments
    integer, allocatable :: starts(:)
  end type
contains
  subroutine each_by_itself(map)
    type(segment_map) :: map
    integer :: ierr
    call MPI_Bcast(map%owner, 2, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
    call MPI_Bcast(map%segments, 1, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine a_common_block()
    real :: baryons, matter, vacuum, hubble
    common /cosmos/ baryons, matter, vacuum, hubble
    integer :: ierr
    call MPI_Bcast(baryons, 2, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(vacuum, 2, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
    call MPI_Bcast(hubble, 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  end subroutine
end module
