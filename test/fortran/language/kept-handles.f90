! RUN: %check --default-only %s
! Each handle is kept by an assignment that is not followed in detail.
module kept_handles
  use mpi
  implicit none
  type holder
    integer :: handle = MPI_DATATYPE_NULL
  contains
    procedure :: build
  end type
  integer :: ierr
contains
  subroutine in_records_and_arrays(one, list, grid, mask)
    type(holder) :: one
    integer, allocatable :: list(:)
    integer :: grid(2, 1), a, b, c, d
    logical :: mask(2, 1)
    call MPI_Type_dup(MPI_REAL, a, ierr)
    one = holder(a)
    call MPI_Type_dup(MPI_REAL, b, ierr)
    list = [list, b]
    call MPI_Type_dup(MPI_REAL, c, ierr)
    grid = reshape([c, c], [2, 1])
    call MPI_Type_dup(MPI_REAL, d, ierr)
    where (mask) grid = d
  end subroutine

  subroutine build(self, n)
    class(holder) :: self
    integer :: n
    call MPI_Type_contiguous(n, MPI_REAL, self%handle, ierr)
    call MPI_Type_commit(self%handle, ierr)
  end subroutine

  subroutine long(one)
    type(holder) :: one
    call one%build(8)
  end subroutine

  ! The length of the other caller's type says nothing about this one.
  subroutine short(one)
    class(holder) :: one
    real :: x(4)
    call one%build(4)
    call MPI_Bcast(x, 1, one%handle, 0, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine reset(one)
    type(holder), intent(out) :: one
    if (one%handle == MPI_DATATYPE_NULL) one%handle = MPI_REAL
  end subroutine

  subroutine after_reset(x)
    real :: x(4)
    type(holder) :: one
    one%handle = MPI_INTEGER
    call reset(one)
    call MPI_Bcast(x, 4, one%handle, 0, MPI_COMM_WORLD, ierr)
  end subroutine
end module kept_handles
