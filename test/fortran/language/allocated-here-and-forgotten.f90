! RUN: %check --default-only %s
module tables
  use mpi
  implicit none
  real, pointer :: rates(:, :), work(:)
  procedure(), pointer :: fill_tables
contains
  subroutine only_setter(n, m)
    integer :: n, m, ierr
    allocate(rates(n, m))
    call fill_tables()
    call MPI_Bcast(rates, n * m, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(rates, n * m + 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
  end subroutine

  subroutine enlarge(n)
    integer :: n
    allocate(work(n + 1))
  end subroutine

  subroutine one_of_two_setters(n)
    integer :: n, ierr
    allocate(work(n))
    call fill_tables()
    call MPI_Bcast(work, n + 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine never_empty(a, n)
    integer, intent(in) :: n
    integer :: a(max(1, n)), ierr
    call MPI_Bcast(a, n, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
    if (n > 0) call MPI_Bcast(a, n + 1, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
  end subroutine
end module
