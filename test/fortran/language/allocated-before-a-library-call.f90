! RUN: %check --default-only %s
module wells
  use mpi
  integer :: count
  real, allocatable :: depths(:), chunk(:)
contains
  subroutine create()
    allocate(depths(count), chunk(100))
  end subroutine

  subroutine share()
    call start_timer()
    call MPI_Bcast(depths, count, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(depths, count + 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
    call MPI_Bcast(chunk, 100, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(chunk, 101, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
  end subroutine
end module
