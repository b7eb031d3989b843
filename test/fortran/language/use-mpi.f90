! RUN: %check --default-only %s
subroutine only_list(n)
  use mpi, only: MPI_Bcast, MPI_INTEGER, MPI_REAL, MPI_COMM_WORLD
  implicit none
  integer :: n, ierr
  call MPI_Bcast(n, 1, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
  call MPI_Bcast(n, 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
end subroutine

subroutine renamed_constants(x, n)
  use mpi, wire => MPI_DOUBLE_PRECISION, world => MPI_COMM_WORLD
  implicit none
  double precision :: x
  integer :: n, ierr
  call MPI_Bcast(x, 1, wire, 0, world, ierr)
  call MPI_Bcast(n, 1, wire, 0, world, ierr) ! warn: buffer-type
end subroutine

! A rename may give a standard name another meaning.
subroutine promoted(x)
  use mpi, only: MPI_Bcast, MPI_REAL => MPI_REAL8, MPI_COMM_WORLD
  implicit none
  real(8) :: x
  integer :: ierr
  call MPI_Bcast(x, 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
end subroutine
