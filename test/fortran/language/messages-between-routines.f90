! Sends and receives are paired across routines that nothing calls.
! RUN: %check %s
module messages
  use mpi
  implicit none
  integer, parameter :: tag_n = 1, tag_grid = 2, tag_mass = 3, tag_field = 4
contains
  subroutine send_grid(x, n, to)
    integer :: n, to, ierr
    double precision :: x(0:n)
    call MPI_Send(n, 1, MPI_INTEGER, to, tag_n, MPI_COMM_WORLD, ierr)
    call MPI_Send(x, n + 1, MPI_DOUBLE_PRECISION, to, tag_grid, MPI_COMM_WORLD, ierr) ! warn: signature-mismatch
  end subroutine
  subroutine recv_grid(x, from)
    integer :: m, from, ierr
    double precision :: x(*)
    call MPI_Recv(m, 1, MPI_INTEGER, from, tag_n, MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierr)
    call MPI_Recv(x, m, MPI_DOUBLE_PRECISION, from, tag_grid, MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierr)
  end subroutine

  subroutine report(mass)
    real :: mass
    integer :: ierr
    call MPI_Send(mass, 1, MPI_REAL, 0, tag_mass, MPI_COMM_WORLD, ierr) ! warn: signature-mismatch
  end subroutine
  subroutine gather(mass, from)
    double precision :: mass
    integer :: from, ierr
    call MPI_Recv(mass, 1, MPI_DOUBLE_PRECISION, from, TAG_MASS, MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierr)
  end subroutine

  ! Their other ends are in a coupled program.
  subroutine export_heat(field, peer)
    double precision :: field(100)
    integer :: peer, ierr
    call MPI_Send(field, 100, MPI_DOUBLE_PRECISION, peer, tag_field, MPI_COMM_WORLD, ierr)
  end subroutine
  subroutine import_flux(field, peer)
    real :: field(100)
    integer :: peer, ierr
    call MPI_Recv(field, 100, MPI_REAL, peer, tag_field, MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierr)
  end subroutine
end module
