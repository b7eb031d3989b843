! RUN: %check --default-only %s
subroutine quad()
  use iso_fortran_env, only: real128
  use mpi_f08
  real(real128) :: x
  call MPI_Bcast(x, 1, MPI_REAL16, 0, MPI_COMM_WORLD)
  call MPI_Bcast(x, 1, MPI_REAL8, 0, MPI_COMM_WORLD) ! warn: buffer-type
end subroutine

! A range of one element leaves the section contiguous.
subroutine planes(u, n, j, requests)
  use mpi
  real :: u(n, n)
  integer :: requests(2)
  call MPI_Irecv(u(2:n-1, j+1:j+1), n - 2, MPI_REAL, 0, 0, MPI_COMM_WORLD, requests(1), ierr)
  call MPI_Irecv(u(2:n-1, j:j+1), 2 * n - 4, MPI_REAL, 0, 0, MPI_COMM_WORLD, requests(2), ierr) ! warn: temporary-buffer
end subroutine

subroutine through_a_dummy(u, request)
  use mpi
  real :: u(8, 8)
  integer :: request
  call post_row(u(1, :)) ! warn: temporary-buffer
  call post_column(u(:, 1))
contains
  subroutine post_row(row)
    real :: row(:)
    call MPI_Irecv(row, 8, MPI_REAL, 0, 0, MPI_COMM_WORLD, request, ierr)
  end subroutine
  subroutine post_column(column)
    real :: column(:)
    call MPI_Irecv(column, 8, MPI_REAL, 0, 0, MPI_COMM_WORLD, request, ierr)
  end subroutine
end subroutine
