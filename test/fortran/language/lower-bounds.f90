! RUN: %check --default-only %s
module lower_bounds
  use mpi_f08
  implicit none
contains
  subroutine ghost_cells()
    real :: u(0:9, -1:4)
    call MPI_Bcast(u(0, -1), 60, MPI_REAL, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u(0, 4), ubound(u, 1) - lbound(u, 1) + 1, MPI_REAL, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u(1, 4), 10, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine allocated_from_zero(n)
    integer, intent(in) :: n
    real, allocatable :: u(:)
    allocate(u(0:n + 1))
    call MPI_Bcast(u, n + 2, MPI_REAL, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u(1), n + 2, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine global_indices(first, last)
    integer, intent(in) :: first, last
    real :: u(first:last)
    call MPI_Bcast(u(first), last - first + 1, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine
end module lower_bounds
