! RUN: %check --default-only %s
module kinds
  use mpi
  implicit none
  integer, parameter :: sp = selected_real_kind(6), wp = selected_real_kind(12), long = selected_int_kind(15)
contains
  subroutine named_kinds(x, y, n, flag)
    real(wp) :: x
    real(sp) :: y
    integer(long) :: n
    logical(1) :: flag(4)
    integer :: ierr
    call MPI_Bcast(x, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(n, 1, MPI_INTEGER8, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(y, 1, MPI_REAL8, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
    call MPI_Bcast(flag, 4, MPI_LOGICAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
  end subroutine

  subroutine chosen_by_kind(x)
    real(wp) :: x
    integer :: ierr
    if (kind(x) == kind(1.0)) then
      call MPI_Bcast(x, 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    else
      call MPI_Bcast(x, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, ierr)
    end if
    call MPI_Bcast(x, 1, merge(MPI_REAL4, MPI_REAL8, wp == sp), 0, MPI_COMM_WORLD, ierr)
  end subroutine

  ! Neither handle needs a commit or a free.
  subroutine asked_of_the_library(x)
    real(wp) :: x
    integer :: t, ierr
    call MPI_Type_create_f90_real(12, MPI_UNDEFINED, t, ierr)
    call MPI_Bcast(x, 1, t, 0, MPI_COMM_WORLD, ierr)
    call MPI_Type_match_size(MPI_TYPECLASS_REAL, storage_size(x) / 8, t, ierr)
    call MPI_Bcast(x, 1, t, 0, MPI_COMM_WORLD, ierr)
  end subroutine
end module kinds
