! RUN: %check --default-only %s
module wrong_on_one_branch
  use mpi_f08
  implicit none
  integer :: longest
contains
  ! The count is too large for any caller, whichever branch this one takes.
  subroutine share(cells, n)
    integer :: n
    real :: cells(n)
    if (n <= longest) then
      call MPI_Bcast(cells, n + 1, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
    else
      call MPI_Bcast(cells, longest, MPI_REAL, 0, MPI_COMM_WORLD)
    end if
  end subroutine

  subroutine share_all(cells)
    real :: cells(:)
    call share(cells, size(cells))
  end subroutine

  ! The right datatype would not mend this count.
  subroutine two_faults()
    integer :: marks(4)
    ! warn+2: buffer-type
    ! warn+1: buffer-overrun
    call MPI_Bcast(marks, 5, MPI_REAL, 0, MPI_COMM_WORLD)
    call MPI_Bcast(marks, 4, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD) ! warn: buffer-type
  end subroutine
end module
