! RUN: %check --default-only %s
! An array keeps its size when paths on which it is not allocated are merged in.
module allocated_under_a_flag
  use mpi_f08
  implicit none
  type grid
    integer :: cells, visits
  end type
  logical :: has_gas
  integer :: bins
contains
  subroutine reduce(grids, g)
    type(grid) :: grids(:)
    integer, intent(in) :: g
    real, allocatable :: sums(:, :)
    integer :: n
    external :: elsewhere
    if (has_gas) allocate(sums(0:grids(g)%cells, bins))
    grids(g)%visits = 1
    call elsewhere()
    n = (grids(g)%cells + 1) * bins
    if (has_gas) then
      call MPI_Bcast(sums, n, MPI_REAL, 0, MPI_COMM_WORLD)
      call MPI_Bcast(sums, n + 1, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
    end if
  end subroutine

  subroutine allocated_later(n)
    integer, intent(in) :: n
    real, allocatable :: sums(:)
    if (has_gas) allocate(sums(n))
    if (has_gas) deallocate(sums)
    if (.not. allocated(sums)) allocate(sums(n + 1))
    call MPI_Bcast(sums, n + 1, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine
end module allocated_under_a_flag
