! RUN: %check --default-only %s
#define WIDE 1
#if WIDE
#define WP 8
#define WIRE MPI_REAL8
#else
#define WP 4
#define WIRE MPI_REAL4
#endif
#define SHARE(x, t) call MPI_Bcast(x, 1, t, 0, MPI_COMM_WORLD, ierr)
module preprocessed
  use mpi
  implicit none
contains
  subroutine macros(x, y)
    real(WP) :: x
    real :: y
    integer :: ierr
    call MPI_Bcast(x, 1, WIRE, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(y, 1, WIRE, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
    SHARE(x, WIRE)
    SHARE(y, WIRE) ! warn: buffer-type
  end subroutine

  subroutine skipped(x, at)
    real :: x
    integer(MPI_ADDRESS_KIND) :: at
    integer :: ierr
#ifdef ANCIENT_MPI
    call MPI_Address(x, at, ierr)
#else
    call MPI_Get_address(x, at, ierr)
#endif
  end subroutine
end module preprocessed
