! RUN: %check %s
subroutine share(a, n, m, whole)
  use mpi
  integer :: n, m, whole, column, ierr
  real :: a(:, :)
  call MPI_Bcast(a(1:n, 1:m), n * m, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  call MPI_Bcast(a(1:n, 1:m), n * m + 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
  ! If the section is contiguous, a derived type may use it as a mere address.
  call MPI_Type_contiguous(n * m + n, MPI_REAL, column, ierr)
  call MPI_Type_commit(column, ierr)
  call MPI_Bcast(a(1:n, 1:m), 1, column, 0, MPI_COMM_WORLD, ierr)
  call MPI_Type_free(column, ierr)
end subroutine

subroutine scalar_on_two_branches()
  use mpi
  integer :: ierr, model
  real :: density, speed
  common /cosmos/ density, speed
  common /choices/ model
  if (model == 1) then
    call MPI_Bcast(speed, 2, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
  else
    call MPI_Bcast(speed, 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  end if
end subroutine
