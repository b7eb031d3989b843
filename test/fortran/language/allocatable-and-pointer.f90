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

  subroutine assigned_from_another_kind(t)
    type(MPI_Datatype) :: t
    type, bind(c) :: sample
      integer :: id
      real(8) :: x
    end type
    type(sample) :: s
    integer(MPI_ADDRESS_KIND), allocatable :: at(:)
    at = [0, 4]
    call MPI_Type_create_struct(2, [1, 1], at, [MPI_INTEGER, MPI_REAL8], t)
    call MPI_Type_commit(t)
    call MPI_Bcast(s, 1, t, 0, MPI_COMM_WORLD) ! warn: layout-mismatch
  end subroutine

  subroutine assignment_keeps_bounds()
    integer, allocatable :: counts(:)
    allocate(counts(0:1))
    counts = [1, 2]
    call MPI_Bcast(counts(0), 2, MPI_INTEGER, 0, MPI_COMM_WORLD)
    call MPI_Bcast(counts(1), 2, MPI_INTEGER, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine
end module allocatable_and_pointer
