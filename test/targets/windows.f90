! REQUIRES: fortran
! RUN: %clean-here
! RUN: %check --default-only %s --target=x86_64-windows-msvc
subroutine long_is_narrow(steps)
  use iso_c_binding
  use mpi_f08
  implicit none
  integer(c_long) :: steps, at
  call MPI_Bcast(steps, 1, MPI_INTEGER8, 0, MPI_COMM_WORLD) ! warn: buffer-type
  call MPI_Get_address(steps, at) ! warn: address-narrowing
end subroutine
