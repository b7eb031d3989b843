subroutine share(box)
  use, intrinsic :: iso_c_binding, only: c_double
  use mpi_f08
  real(c_double) :: box(3)
  call MPI_Bcast(box, 3, MPI_INTEGER, 0, MPI_COMM_WORLD)
end subroutine
