! RUN: %check --default-only %s
module header_in_module
  implicit none
  include 'mpif.h'
  integer, parameter :: mpi_wp = MPI_DOUBLE_PRECISION
end module header_in_module

subroutine alias_from_module(x, y)
  use header_in_module
  integer :: ierr
  real :: x
  double precision :: y
  call MPI_Bcast(y, 1, mpi_wp, 0, MPI_COMM_WORLD, ierr)
  call MPI_Bcast(x, 1, mpi_wp, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
end subroutine

! One routine takes buffers of any type and rank.
subroutine counted_receive(u)
  implicit none
  include "mpif.h"
  real :: u(100)
  integer :: status(MPI_STATUS_SIZE), n, ierr
  double precision :: began
  began = MPI_Wtime()
  call MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, status, ierr)
  call MPI_Get_count(status, MPI_REAL, n, ierr)
  call MPI_Recv(u, n, MPI_REAL, status(MPI_SOURCE), status(MPI_TAG), MPI_COMM_WORLD, status, ierr)
  call MPI_Bcast(began, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, ierr)
end subroutine
