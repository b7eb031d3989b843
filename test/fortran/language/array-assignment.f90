! RUN: %check --default-only %s
module array_assignment
  use mpi_f08
  implicit none
contains
  subroutine whole_arrays(t)
    type(MPI_Datatype) :: t(2)
    integer :: sizes(2), inner(2), starts(2)
    inner = [6, 4]
    sizes = inner + 2
    starts(:) = 1
    call MPI_Type_create_subarray(2, sizes, inner, starts, MPI_ORDER_FORTRAN, MPI_REAL, t(1))
    starts = starts * 3
    call MPI_Type_create_subarray(2, sizes, inner, starts, MPI_ORDER_FORTRAN, MPI_REAL, t(2)) ! warn: invalid-argument
  end subroutine

  subroutine masked_and_indexed(t)
    type(MPI_Datatype) :: t
    integer :: lengths(3), at(3), i
    lengths = [1, -1, 2]
    where (lengths < 0) lengths = 0
    forall (i = 1:3) at(i) = 4 * i
    call MPI_Type_indexed(3, lengths, at, MPI_REAL, t)
  end subroutine

  ! The right side is read before any element is stored.
  subroutine reversed(t)
    type(MPI_Datatype) :: t
    integer :: starts(2)
    starts = [0, 6]
    starts = starts(2:1:-1)
    call MPI_Type_create_subarray(2, [8, 2], [2, 2], starts, MPI_ORDER_FORTRAN, MPI_REAL, t)
  end subroutine

  subroutine takes_the_shape(table, n)
    real :: table(:)
    integer :: n
    real, allocatable :: row(:)
    allocate (row(1))
    row = table(2:n + 1)
    call MPI_Bcast(row, n, MPI_REAL, 0, MPI_COMM_WORLD)
    call MPI_Bcast(row, n + 1, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine may_keep_its_bounds(table)
    real :: table(4)
    real, allocatable :: row(:)
    allocate (row(5:8))
    row = table
    call MPI_Bcast(row(5), 4, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine
end module array_assignment
