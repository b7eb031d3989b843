! RUN: %check --default-only %s
module handles
  use mpi
  integer :: wide = MPI_DOUBLE_PRECISION, either = MPI_DOUBLE_PRECISION
contains
  subroutine choose()
    wide = MPI_REAL8
    either = MPI_REAL4
  end subroutine

  subroutine share(single, double)
    real(4) :: single
    real(8) :: double
    call MPI_Bcast(double, 1, wide, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(single, 1, wide, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
    call MPI_Bcast(double, 1, either, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(single, 1, either, 0, MPI_COMM_WORLD, ierr)
  end subroutine
end module
