! RUN: %fix --unsafe %s
program kinds
  implicit none
  include 'mpif.h'
  double precision :: time, edge(4)
  integer :: rank, spaced, ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  time = rank + 0.1d0
  edge = rank
  call MPI_Bcast(time, 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  ! FIXED: call MPI_Bcast(time, 1, MPI_DOUBLE_PRECISION, 0,
  call MPI_Type_create_hvector(2, 1, 16, MPI_DOUBLE_PRECISION, spaced, ierr)
  ! FIXED: call MPI_Type_create_hvector(2, 1, int(16, MPI_ADDRESS_KIND),
  call MPI_Type_commit(spaced, ierr)
  call MPI_Bcast(edge(1), 1, spaced, 0, MPI_COMM_WORLD, ierr)
  call MPI_Type_free(spaced, ierr)
  call MPI_Finalize(ierr)
  if (time /= 0.1d0 .or. any(edge /= [0, rank, 0, rank])) error stop 'wrong data'
end program kinds
