! RUN: %check --default-only %s
module leak
  use mpi
  implicit none
contains
  subroutine lost_at_return()
    integer :: t, ierr
    call MPI_Type_contiguous(3, MPI_REAL, t, ierr) ! warn: leak
    call MPI_Type_commit(t, ierr)
  end subroutine

  subroutine overwritten()
    integer :: t, ierr
    call MPI_Type_contiguous(3, MPI_REAL, t, ierr) ! warn: leak
    call MPI_Type_contiguous(4, MPI_REAL, t, ierr)
    call MPI_Type_free(t, ierr)
  end subroutine

  subroutine handed_to_caller(t)
    integer, intent(out) :: t
    integer :: ierr
    call MPI_Type_contiguous(3, MPI_REAL, t, ierr)
  end subroutine

  integer function returned() result(t)
    integer :: ierr
    call MPI_Type_contiguous(3, MPI_REAL, t, ierr)
  end function
end module leak

! A main program runs once, so only a loop loses types there.
program stepping
  use mpi
  implicit none
  integer :: once, each, step, ierr
  call MPI_Init(ierr)
  call MPI_Type_contiguous(2, MPI_REAL, once, ierr)
  do step = 1, 3
    call MPI_Type_contiguous(step, MPI_REAL, each, ierr) ! warn: leak
  end do
  call MPI_Finalize(ierr)
end program
