! RUN: %check %s
subroutine views(first)
  use mpi
  integer :: first, ierr
  real, target :: store(24)
  real, pointer :: plane(:, :), line(:)
  plane(1:4, 0:5) => store
  call MPI_Bcast(plane(1, 5), 4, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  call MPI_Bcast(plane(1, 5), 5, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
  line(first:) => store
  call MPI_Bcast(line(first + 20), 4, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  call MPI_Bcast(line(first + 21), 4, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
end subroutine
