! RUN: %fix %s
! No declaration changes, so the fixes are safe.
program strided
  use mpi
  implicit none
  integer :: cells(6), rank, stride, odd, listed, ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  cells = rank
  stride = 8
  call MPI_Type_hvector(2, 1, stride, MPI_INTEGER, odd, ierr)
  ! FIXED: call MPI_Type_create_hvector(2, 1, int(stride, MPI_ADDRESS_KIND), MPI_INTEGER, odd, ierr)
  ! FIXED-NEXT: call MPI_Type_commit(odd, ierr)
  call MPI_Type_hindexed(1, [1], [20], MPI_INTEGER, listed, ierr)
  call MPI_Type_commit(listed, ierr)
  call MPI_Bcast(cells, 1, odd, 0, MPI_COMM_WORLD, ierr)
  call MPI_Bcast(cells, 1, listed, 0, MPI_COMM_WORLD, ierr)
  call MPI_Type_free(odd, ierr)
  call MPI_Type_free(listed, ierr)
  call MPI_Finalize(ierr)
  if (any(cells /= [0, rank, 0, rank, rank, 0])) error stop 'wrong data'
end program strided
