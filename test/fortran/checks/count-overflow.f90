! RUN: %check --default-only %s
module count_overflow
  use mpi_f08
  implicit none
contains
  subroutine narrowed_byte_count(u)
    double precision :: u(*)
    integer(8) :: cells
    cells = 2_8**28
    call MPI_Bcast(u, int(8 * cells), MPI_BYTE, 0, MPI_COMM_WORLD) ! warn: count-overflow
  end subroutine

  subroutine product_wraps(u)
    real :: u(*)
    integer :: n
    n = 1700
    call MPI_Bcast(u, n * n * n, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: count-overflow
  end subroutine

  subroutine counted_in_elements(u)
    double precision :: u(*)
    integer(8) :: cells
    cells = 2_8**28
    call MPI_Bcast(u, int(cells), MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine known_at_run_time(u, cells)
    real :: u(*)
    integer(8) :: cells
    call MPI_Bcast(u, int(cells), MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine
end module count_overflow
