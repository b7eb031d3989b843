! RUN: %check --default-only %s
module pointer_member
  use mpi_f08
  implicit none
  type profile
    integer :: id
    real, allocatable :: depth(:)
  end type
  type survey
    type(profile) :: first
    real :: scale
  end type
  type table
    integer, pointer :: cells(:)
  end type
contains
  subroutine owner_as_bytes(p)
    type(profile) :: p
    call MPI_Bcast(p, storage_size(p) / 8, MPI_BYTE, 0, MPI_COMM_WORLD) ! warn: pointer-member
  end subroutine

  subroutine nested_owner_as_bytes(s)
    type(survey) :: s
    call MPI_Bcast(s, storage_size(s) / 8, MPI_BYTE, 0, MPI_COMM_WORLD) ! warn: pointer-member
  end subroutine

  subroutine distance_used_with(other)
    logical, intent(in) :: other
    type(profile) :: a, b
    integer(MPI_ADDRESS_KIND) :: at(2)
    type(MPI_Datatype) :: t
    allocate(a%depth(8), b%depth(8))
    call MPI_Get_address(a%id, at(1))
    call MPI_Get_address(a%depth, at(2))
    at = at - at(1)
    call MPI_Type_create_struct(2, [1, 8], at, [MPI_INTEGER, MPI_REAL], t)
    call MPI_Type_commit(t)
    if (other) then
      call MPI_Bcast(b%id, 1, t, 0, MPI_COMM_WORLD) ! warn: pointer-member
    else
      call MPI_Bcast(a%id, 1, t, 0, MPI_COMM_WORLD)
    end if
    call MPI_Type_free(t)
  end subroutine

  subroutine one_by_one(p)
    type(profile) :: p
    call MPI_Bcast(p%id, 1, MPI_INTEGER, 0, MPI_COMM_WORLD)
    call MPI_Bcast(p%depth, size(p%depth), MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine values_as_bytes(p)
    type(profile) :: p
    call MPI_Bcast(p%depth, 4 * size(p%depth), MPI_BYTE, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine pointer_used_after_a_broadcast(t)
    type(table) :: t
    call MPI_Bcast(t, storage_size(t) / 8, MPI_BYTE, 0, MPI_COMM_WORLD) ! warn: pointer-member "then followed"
    call MPI_Bcast(t%cells, 4, MPI_INTEGER, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine pointer_replaced_off_the_root(t, rank)
    type(table) :: t
    integer :: rank
    call MPI_Bcast(t, storage_size(t) / 8, MPI_BYTE, 0, MPI_COMM_WORLD)
    if (rank /= 0) allocate(t%cells(4))
    call MPI_Bcast(t%cells, 4, MPI_INTEGER, 0, MPI_COMM_WORLD)
  end subroutine
end module pointer_member
