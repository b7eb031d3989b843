! Allocatable arrays that one procedure allocates and another sends.
! RUN: %check --default-only %s

module grids
  use mpi
  implicit none
  integer :: bins
  real, allocatable :: spectrum(:), either(:)
  type grid
    integer :: cells
    real, allocatable :: flux(:, :)
  end type
contains
  subroutine init(g)
    type(grid), intent(inout) :: g
    allocate (g%flux(0:g%cells, bins), spectrum(bins), either(bins))
  end subroutine

  subroutine widen(other)
    real, intent(in) :: other(:)
    either = other
  end subroutine

  subroutine share(g, levels)
    integer, intent(in) :: levels
    type(grid), intent(inout) :: g(levels)
    real, allocatable :: totals(:)
    integer :: level, n, ierr
    call MPI_Bcast(spectrum, bins, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(either, bins + 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    ! warn+1: buffer-overrun
    call MPI_Bcast(spectrum, bins + 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    allocate (totals(levels))
    do level = 1, levels
      n = (g(level)%cells + 1)*bins
      call MPI_Bcast(g(level)%flux, n, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
      ! warn+1: buffer-overrun
      call MPI_Bcast(g(level)%flux, n + 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
      call MPI_Bcast(totals(level), 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
      ! warn+1: buffer-overrun
      call MPI_Bcast(totals(level), 2, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    end do
  end subroutine
end module
