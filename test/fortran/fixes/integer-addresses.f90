! RUN: %fix --unsafe %s
! Addresses of a heap component in default INTEGERs, for a removed routine.
program fields
  implicit none
  include 'mpif.h'
  type column
    integer :: tag
    real, allocatable :: heat(:)
  end type column
  integer, parameter :: n = 200000
  type(column) :: c
  integer :: rank, at(2), ierr, column_type
  ! FIXED: integer :: rank, ierr, column_type
  ! FIXED-NEXT: integer(kind=MPI_ADDRESS_KIND) :: at(2)

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  allocate (c%heat(n))
  c%tag = rank
  c%heat = real(rank + 1)

  call MPI_Get_address(c%tag, at(1), ierr)
  call MPI_Get_address(c%heat, at(2), ierr)
  at = at - at(1)
  call MPI_Type_struct(2, [1, n], at, [MPI_INTEGER, MPI_REAL], column_type, ierr)
  ! FIXED: call MPI_Type_create_struct(2,
  call MPI_Type_commit(column_type, ierr)
  call MPI_Bcast(c%tag, 1, column_type, 0, MPI_COMM_WORLD, ierr)
  call MPI_Type_free(column_type, ierr)
  call MPI_Finalize(ierr)
  if (c%tag /= 0 .or. c%heat(n) /= 1.0) error stop 'wrong data'
end program fields
