! RUN: %check --default-only %s -fopenmp
! A private variable of a parallel region is not the one outside it.
subroutine grown_in_private()
  use mpi
  real :: row(2)
  n = 2
  !$omp parallel firstprivate(n)
  n = 8 * n
  !$omp end parallel
  call MPI_Bcast(row, n, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
end subroutine

subroutine shrunk_in_private()
  use mpi
  real :: row(2)
  n = 9
  !$omp parallel do private(n)
  do i = 1, 2
    n = 2
  end do
  call MPI_Bcast(row, n, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
end subroutine

subroutine set_in_an_inner_construct()
  use mpi
  real :: row(2)
  !$omp parallel private(n)
  n = 9
  !$omp critical
  n = 2
  !$omp end critical
  call MPI_Bcast(row, n, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  !$omp end parallel
end subroutine
