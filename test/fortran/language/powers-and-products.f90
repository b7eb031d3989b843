! RUN: %check %s
subroutine cube(n, level, comm)
  use mpi
  integer :: n, level, comm, ierr
  real, allocatable :: cells(:, :, :), leaves(:)
  allocate(cells(n, n, n), leaves(2**level))
  call MPI_Bcast(cells, n**3, MPI_REAL, 0, comm, ierr)
  call MPI_Bcast(cells, n**3 + 1, MPI_REAL, 0, comm, ierr) ! warn: buffer-overrun
  call MPI_Bcast(leaves, 2**level, MPI_REAL, 0, comm, ierr)
  call MPI_Bcast(leaves, 2**level + 1, MPI_REAL, 0, comm, ierr) ! warn: buffer-overrun
end subroutine

subroutine box(extents, comm)
  use mpi
  integer, intent(in) :: extents(3)
  integer :: comm, ierr
  real, allocatable :: cells(:, :, :), edges(:)
  allocate(cells(extents(1), extents(2), extents(3)), edges(sum(extents)))
  call MPI_Bcast(cells, product(extents), MPI_REAL, 0, comm, ierr)
  call MPI_Bcast(cells, product(extents) + 1, MPI_REAL, 0, comm, ierr) ! warn: buffer-overrun
  call MPI_Bcast(cells, product(shape(cells)) + 1, MPI_REAL, 0, comm, ierr) ! warn: buffer-overrun
  call MPI_Bcast(edges, sum(extents) + 1, MPI_REAL, 0, comm, ierr) ! warn: buffer-overrun
  call MPI_Bcast(edges, sum(extents, extents > 1) + 1, MPI_REAL, 0, comm, ierr)
end subroutine
