! RUN: %check --default-only %s
module module_variables
  use mpi
  implicit none
  private
  public :: setup, exchange, with_grid
  type grid
    integer :: edge = MPI_DATATYPE_NULL, corner = MPI_DATATYPE_NULL
  end type
  integer :: triple = MPI_DATATYPE_NULL, ierr
contains
  subroutine setup()
    if (triple /= MPI_DATATYPE_NULL) return
    call MPI_Type_contiguous(3, MPI_REAL, triple, ierr)
    call MPI_Type_commit(triple, ierr)
  end subroutine

  subroutine exchange(x, n)
    real :: x(3)
    integer :: n(3)
    call MPI_Bcast(x, 1, triple, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(n, 1, triple, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
  end subroutine

  subroutine with_grid(u)
    real :: u(4)
    type(grid) :: g
    call MPI_Type_contiguous(4, MPI_REAL, g%edge, ierr)
    call MPI_Type_commit(g%edge, ierr)
    call MPI_Bcast(u, 1, g%edge, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(u, 1, g%corner, 0, MPI_COMM_WORLD, ierr) ! warn: invalid-handle
    call MPI_Type_free(g%edge, ierr)
  end subroutine
end module module_variables

! A use must be wrong with each type that the variable is given.
module either_precision
  use mpi
  implicit none
  integer :: real_type, status
contains
  subroutine choose(is_wide)
    logical :: is_wide
    real_type = MPI_REAL
    if (is_wide) real_type = MPI_DOUBLE_PRECISION
  end subroutine

  subroutine share(narrow, wide, neither)
    real :: narrow
    real(8) :: wide
    integer(2) :: neither
    call MPI_Bcast(narrow, 1, real_type, 0, MPI_COMM_WORLD, status)
    call MPI_Bcast(wide, 1, real_type, 0, MPI_COMM_WORLD, status)
    call MPI_Bcast(neither, 1, real_type, 0, MPI_COMM_WORLD, status) ! warn: buffer-type
  end subroutine
end module
