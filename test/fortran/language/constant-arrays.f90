! RUN: %check %s
module tables
  use mpi
  implicit none
  integer, parameter :: widths(0:2) = [2, 4, 9]
  integer, parameter :: handles(2) = [MPI_INTEGER, MPI_REAL]
contains
  subroutine each_width()
    integer :: level, ierr
    real :: row(9), short(4)
    do level = 0, 2
      call MPI_Bcast(row, widths(level), MPI_REAL, 0, MPI_COMM_WORLD, ierr)
      call MPI_Bcast(short, widths(level), MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun "9 x MPI_REAL"
    end do
  end subroutine

  subroutine chosen_handle(x)
    real :: x
    integer :: code, ierr
    code = 2
    call MPI_Bcast(x, 1, handles(code), 0, MPI_COMM_WORLD, ierr)
    code = 1
    call MPI_Bcast(x, 1, handles(code), 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
  end subroutine
end module
