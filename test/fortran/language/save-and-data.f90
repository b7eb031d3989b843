! RUN: %check --default-only %s
module save_and_data
  use mpi
  implicit none
contains
  subroutine first_call_flag(u)
    real :: u(3)
    integer :: t, ierr
    logical :: first
    save
    data first /.true./
    if (first) then
      call MPI_Type_contiguous(3, MPI_REAL, t, ierr)
      call MPI_Type_commit(t, ierr)
      first = .false.
    end if
    call MPI_Bcast(u, 1, t, 0, MPI_COMM_WORLD, ierr)
  end subroutine

  ! An initialiser implies SAVE.
  subroutine cached_without_commit(u)
    real :: u(3)
    integer :: t = MPI_DATATYPE_NULL, ierr
    if (t == MPI_DATATYPE_NULL) call MPI_Type_contiguous(3, MPI_REAL, t, ierr)
    call MPI_Bcast(u, 1, t, 0, MPI_COMM_WORLD, ierr) ! warn: uncommitted
  end subroutine

  subroutine tables_from_data(t)
    integer :: t(2), lengths(3), at(3), i, ierr
    data lengths /3*2/, (at(i), i = 1, 3) /0, 4, 8/
    call MPI_Type_indexed(3, lengths, at, MPI_REAL, t(1), ierr)
    call MPI_Type_indexed(4, lengths, [0, 4, 8, 12], MPI_REAL, t(2), ierr) ! warn: invalid-argument
  end subroutine
end module save_and_data
