! RUN: %check --default-only %s
! Wrappers in a module, one inside another, and behind a generic name.
module messages
  use mpi
  implicit none
  interface spread_as
    module procedure spread_reals_as, spread_integers_as
  end interface
contains
  subroutine transmit(data, count, datatype)
    real(8) :: data(*)
    integer :: count, datatype, ierr
    call MPI_Send(data, count, datatype, 1, 0, MPI_COMM_WORLD, ierr) ! note: "transmit' calls MPI_Send here"
  end subroutine

  subroutine post(data, datatype)
    real(8) :: data(*)
    integer :: datatype
    call transmit(data, 3, datatype) ! note: "post' calls '"
  end subroutine

  subroutine spread_reals_as(data, datatype)
    real(8) :: data
    integer :: datatype, ierr
    call MPI_Bcast(data, 1, datatype, 0, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine spread_integers_as(data, datatype)
    integer :: data, datatype, ierr
    call MPI_Bcast(data, 1, datatype, 0, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine spread_ids(ids, count)
    integer(8) :: ids(*)
    integer :: count, ierr
    call MPI_Bcast(ids, count, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type "'ids' holds"
  end subroutine

  subroutine post_single(values, count)
    real(8) :: values(*)
    integer :: count
    call transmit(values, count, MPI_REAL) ! warn: buffer-type "'values' holds 'real(8)'"
  end subroutine
end module

subroutine outermost_decides
  use messages
  real(8) :: origin(3), flat(2)
  call post(origin, MPI_INTEGER) ! warn: buffer-type "'origin' holds 'real(8)'"
  call post(origin, MPI_DOUBLE_PRECISION)
  call post(flat, MPI_DOUBLE_PRECISION) ! warn: buffer-overrun "'flat'"
end subroutine

subroutine keywords(heat)
  use messages
  real(8) :: heat(4)
  call transmit(datatype=MPI_REAL, count=4, data=heat) ! warn: buffer-type "'heat' holds 'real(8)'"
  call transmit(datatype=MPI_DOUBLE_PRECISION, count=4, data=heat)
end subroutine

subroutine generic_name(time, step)
  use messages
  real(8) :: time
  integer :: step
  call spread_as(time, MPI_INTEGER) ! warn: buffer-type "'time' holds 'real(8)'"
  call spread_as(step, MPI_INTEGER)
end subroutine

subroutine wrong_for_any_caller(own, ghosts, top, bottom)
  use messages
  integer(8) :: own(4), ghosts(2)
  real(8) :: top(4), bottom(4)
  call spread_ids(own, 4)
  call spread_ids(ghosts, 2)
  call post_single(top, 4)
  call post_single(bottom, 4)
end subroutine
