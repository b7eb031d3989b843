! One routine allocates the same component of two module variables, and then calls code that is not followed.
! RUN: %check %s
module tables
  use mpi
  implicit none
  type table
    double precision, pointer :: rate(:, :)
  end type
  type(table) :: own, summed
contains
  subroutine build(rows, columns, fill)
    integer, intent(in) :: rows, columns
    external fill
    integer :: n, m, ierr
    n = rows
    m = columns
    allocate(own%rate(n, m))
    allocate(summed%rate(n, m))
    call fill()
    call MPI_Allreduce(own%rate, summed%rate, n * m, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(summed%rate, n * m + 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
  end subroutine
end module
