! RUN: %check %s
subroutine share(x, z, k)
  use mpi
  real(selected_real_kind(10)) :: x
  complex(selected_real_kind(10)) :: z
  integer(selected_int_kind(15)) :: k
  integer :: handle, ierr
  call MPI_Type_create_f90_real(10, MPI_UNDEFINED, handle, ierr)
  call MPI_Bcast(x, 1, handle, 0, MPI_COMM_WORLD, ierr)
  call MPI_Type_create_f90_complex(10, MPI_UNDEFINED, handle, ierr)
  call MPI_Bcast(z, 1, handle, 0, MPI_COMM_WORLD, ierr)
  call MPI_Type_create_f90_integer(15, handle, ierr)
  call MPI_Bcast(k, 1, handle, 0, MPI_COMM_WORLD, ierr)
  call MPI_Type_create_f90_real(6, MPI_UNDEFINED, handle, ierr)
  call MPI_Bcast(x, 1, handle, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
end subroutine
