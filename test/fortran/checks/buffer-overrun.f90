! RUN: %check --default-only %s
module buffer_overrun
  use mpi_f08
  implicit none
contains
  subroutine one_too_many()
    real :: u(10)
    call MPI_Bcast(u, 11, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine from_the_middle()
    real :: u(10)
    call MPI_Bcast(u(6), 6, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine symbolic(n)
    integer, intent(in) :: n
    real, allocatable :: u(:)
    allocate(u(n))
    call MPI_Bcast(u, n + 1, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine room_for_one_rank(mine)
    real :: mine(3), everyone(3)
    call MPI_Allgather(mine, 3, MPI_REAL, everyone, 3, MPI_REAL, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine room_for_every_rank(mine)
    real :: mine(3)
    real, allocatable :: everyone(:, :)
    integer :: ranks
    call MPI_Comm_size(MPI_COMM_WORLD, ranks)
    allocate(everyone(3, ranks))
    call MPI_Allgather(mine, 3, MPI_REAL, everyone, 3, MPI_REAL, MPI_COMM_WORLD)
  end subroutine

  subroutine across_columns()
    real :: u(4, 5)
    call MPI_Bcast(u(1, 2), 16, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine unrelated_count(n)
    integer :: n
    real :: u(100)
    call MPI_Bcast(u, n, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine length_handed_on(n, m)
    integer, intent(in) :: n
    integer :: m
    real, allocatable :: u(:), v(:)
    external trim_length
    allocate(u(n), v(m))
    call trim_length(n, m)
    call MPI_Bcast(u, n + 1, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
    call MPI_Bcast(u, 2 * n, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
    call MPI_Bcast(v, 2 * m, MPI_REAL, 0, MPI_COMM_WORLD)
    call MPI_Bcast(v, m + 1, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine length_halved_elsewhere()
    integer :: cells
    common /level/ cells
    real, allocatable :: fine(:)
    external coarsen
    allocate(fine(cells))
    call coarsen()
    call MPI_Bcast(fine, 2 * cells, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine row_of_run_time_extents(nx, ny, row)
    integer, intent(in) :: nx, ny
    type(MPI_Datatype) :: row
    real :: u(nx, ny)
    call MPI_Type_vector(ny, 1, nx, MPI_REAL, row)
    call MPI_Type_commit(row)
    call MPI_Bcast(u(nx, 1), 1, row, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u(1, 2), 1, row, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine whole_array_for_each_cell(nx, ny, interior)
    integer, intent(in) :: nx, ny
    type(MPI_Datatype) :: interior
    real :: u(0:nx + 1, 0:ny + 1)
    call MPI_Type_create_subarray(2, [nx + 2, ny + 2], [nx, ny], [1, 1], MPI_ORDER_FORTRAN, MPI_REAL, interior)
    call MPI_Type_commit(interior)
    call MPI_Bcast(u, 1, interior, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u, nx * ny, interior, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine window_of_a_run_time_size(u, n)
    integer(MPI_ADDRESS_KIND), intent(in) :: n
    real :: u(n)
    type(MPI_Win) :: window
    call MPI_Win_create(u, 4 * n, 4, MPI_INFO_NULL, MPI_COMM_WORLD, window)
    call MPI_Put(u, 1, MPI_REAL, 0, n - 1, 1, MPI_REAL, window)
    call MPI_Put(u, 1, MPI_REAL, 0, n, 1, MPI_REAL, window) ! warn: buffer-overrun "the window"
  end subroutine
end module buffer_overrun
