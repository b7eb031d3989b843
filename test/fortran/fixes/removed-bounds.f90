! RUN: %fix --unsafe %s
program bounds
  use mpi
  implicit none
  integer :: lower, extent
  integer :: shifted, ierr

  call MPI_Init(ierr)
  call MPI_Type_create_resized(MPI_REAL, 4_MPI_ADDRESS_KIND, 12_MPI_ADDRESS_KIND, shifted, ierr)
  call MPI_Type_lb(shifted, lower, ierr)
  call MPI_Type_extent(shifted, extent, ierr)
  call MPI_Type_free(shifted, ierr)
  call MPI_Finalize(ierr)
  if (lower /= 4 .or. extent /= 12) error stop 'wrong bounds'
end program bounds
