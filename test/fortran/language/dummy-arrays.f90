! RUN: %check --default-only %s
module dummy_arrays
  use mpi_f08
  implicit none
contains
  subroutine assumed_shape(u)
    real(8) :: u(0:, :)
    call MPI_Bcast(u, size(u), MPI_REAL8, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u, size(u), MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-type
  end subroutine

  subroutine assumed_size(u, n)
    real :: u(*)
    integer :: n
    call MPI_Bcast(u, n, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine too_short_for_the_callee()
    real :: u(4)
    call assumed_size(u, 5) ! warn: buffer-overrun
  end subroutine

  subroutine explicit_shape(u, m, n)
    integer :: m, n
    real :: u(m, n)
    call MPI_Bcast(u(1, n), m, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  ! An element stands for the rest of its array, under a new shape.
  subroutine sequence_association()
    real :: work(20)
    call explicit_shape(work(9), 3, 4)
  end subroutine
end module dummy_arrays

! Old wrappers declare any type and rely on the caller's datatype.
subroutine share_any(buffer, n, datatype)
  include 'mpif.h'
  integer :: buffer(*), n, datatype, ierr
  call MPI_Bcast(buffer, n, datatype, 0, MPI_COMM_WORLD, ierr)
end subroutine

subroutine share_doubles()
  include 'mpif.h'
  double precision :: u(4)
  call share_any(u, 4, MPI_DOUBLE_PRECISION)
end subroutine
