! RUN: %check --default-only %s
module allocatable_and_pointer
  use mpi_f08
  implicit none
  type field
    real(8), allocatable :: u(:, :)
    integer, pointer :: owner(:) => null()
  end type
contains
  subroutine components()
    type(field) :: f
    allocate(f%u(4, 5), f%owner(5))
    call MPI_Bcast(f%u, 20, MPI_REAL8, 0, MPI_COMM_WORLD)
    call MPI_Bcast(f%owner, 5, MPI_INTEGER, 0, MPI_COMM_WORLD)
    call MPI_Bcast(f%u, 21, MPI_REAL8, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
    call MPI_Bcast(f%owner, 5, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-type
    deallocate(f%owner)
  end subroutine

  subroutine grown()
    real, allocatable :: u(:), larger(:)
    allocate(u(2), larger(8), source=0.0)
    call move_alloc(larger, u)
    call MPI_Bcast(u, 8, MPI_REAL, 0, MPI_COMM_WORLD)
    u = [u, 1.0]
    call MPI_Bcast(u, 9, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine retargeted()
    real, target :: small(2), large(8)
    real, pointer :: p(:)
    p => small
    call MPI_Bcast(p, 8, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
    p => large
    call MPI_Bcast(p, 8, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  ! Only the root's receive buffer matters.
  subroutine placeholder_away_from_root(mine)
    real :: mine(4)
    real, allocatable :: everyone(:)
    integer :: rank, ranks
    call MPI_Comm_rank(MPI_COMM_WORLD, rank)
    call MPI_Comm_size(MPI_COMM_WORLD, ranks)
    if (rank == 0) then
      allocate(everyone(4 * ranks))
    else
      allocate(everyone(1))
    end if
    call MPI_Gather(mine, 4, MPI_REAL, everyone, 4, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine
end module allocatable_and_pointer
