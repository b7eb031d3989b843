! RUN: %check --default-only %s
module generic_interfaces
  use mpi
  implicit none
  interface datatype_of
    module procedure of_integer, of_real, of_double
  end interface
contains
  integer function of_integer(x)
    integer, intent(in) :: x
    of_integer = MPI_INTEGER
  end function

  integer function of_real(x)
    real, intent(in) :: x
    of_real = MPI_REAL
  end function


  ! Copied from of_real and left unchanged.
  integer function of_double(x)
    double precision, intent(in) :: x
    of_double = MPI_REAL
  end function

  subroutine share(n, x, y)
    integer :: n, ierr
    real :: x
    double precision :: y
    call MPI_Bcast(n, 1, datatype_of(n), 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(x, 1, datatype_of(x), 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(y, 1, datatype_of(y), 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
  end subroutine
end module generic_interfaces
