! NOTE
subroutine share(cells)
  use kinds
  use mpi
  real(wp) :: cells(4)
  integer :: row, ierr
  call MPI_Type_contiguous(4, MPI_REAL, &
    row, ierr) ! NOTE
  call MPI_Type_commit(row, ierr)
  call MPI_Bcast(cells, 1, row, 0, MPI_COMM_WORLD, ierr)
  call MPI_Type_free(row, ierr)
  ! NOLINTNEXTLINE(mpi-datatype-buffer-type)
  call MPI_Bcast(cells, 1, MPI_LOGICAL, 0, MPI_COMM_WORLD, ierr)
  include 'more.inc'
end subroutine
