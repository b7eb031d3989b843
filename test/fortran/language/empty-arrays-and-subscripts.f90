! An empty array has no elements, and a subscript is computed once.
! RUN: %check --default-only %s
module empty_arrays_and_subscripts
  use mpi
  implicit none
  integer :: used
contains
  subroutine share_nothing(cells)
    integer :: cells(10), first, last, ierr
    integer, allocatable :: none(:)
    first = 5
    last = 0
    call MPI_Bcast(cells, size(cells(first:last)), MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
    allocate (none(first:last))
    call MPI_Bcast(none, size(none), MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(none, 1, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
  end subroutine

  integer function next()
    used = used + 1
    next = used
  end function

  subroutine build(pair)
    integer :: pair, lengths(4), ierr
    used = 0
    lengths(next()) = 1
    lengths(next()) = 1
    call MPI_Type_indexed(2, lengths, [0, 2], MPI_INTEGER, pair, ierr)
  end subroutine
end module
