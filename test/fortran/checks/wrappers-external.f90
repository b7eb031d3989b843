! RUN: %check --default-only %s
! The warning is on the call of an external wrapper that decides the fault.
subroutine spread_any(data, count, datatype)
  use mpi
  integer :: data(*), count, datatype, ierr
  call MPI_Bcast(data, count, datatype, 0, MPI_COMM_WORLD, ierr) ! note: "'spread_any' calls MPI_Bcast here"
end subroutine

subroutine spread_one(data, datatype)
  integer :: data(*), datatype
  call spread_any(data, 1, datatype) ! note: "'spread_one' calls 'spread_any' here"
end subroutine

subroutine two_levels(total, ranks)
  use mpi
  integer(8) :: total(1)
  integer :: ranks(1)
  call spread_one(total, MPI_REAL) ! warn: buffer-type "'total' holds 'integer(8)'"
  call spread_one(ranks, MPI_INTEGER)
end subroutine

subroutine each_caller(heat, flux, ranks)
  use mpi
  real(8) :: heat(4), flux(4)
  integer :: ranks(4)
  call spread_any(heat, 4, MPI_REAL) ! warn: buffer-type "'heat' holds 'real(8)'"
  call spread_any(flux, 4, MPI_REAL) ! warn: buffer-type "'flux' holds 'real(8)'"
  call spread_any(flux, 4, MPI_DOUBLE_PRECISION)
  call spread_any(ranks, 4, MPI_INTEGER)
  call spread_any(heat, 4, & ! warn: buffer-type
                  MPI_REAL)
  call spread_any(heat, 4, MPI_REAL) ! NOLINT(mpi-datatype-buffer-type)
end subroutine

subroutine counts
  use mpi
  integer :: corners(4)
  call spread_any(corners, 4, MPI_INTEGER)
  call spread_any(corners, 5, MPI_INTEGER) ! warn: buffer-overrun "'corners'"
  call spread_any(corners, -1, MPI_INTEGER) ! warn: invalid-argument
end subroutine

subroutine spread_unchecked(data, datatype)
  use mpi
  integer :: data(*), datatype, ierr
  call MPI_Bcast(data, 1, datatype, 0, MPI_COMM_WORLD, ierr) ! NOLINT
end subroutine

subroutine silenced_at_the_mpi_call(ranks)
  use mpi
  integer :: ranks(4)
  call spread_unchecked(ranks, MPI_REAL)
  call spread_unchecked(ranks, MPI_LOGICAL)
end subroutine
