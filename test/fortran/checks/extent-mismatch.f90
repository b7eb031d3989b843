! RUN: %check --default-only %s
module extent_mismatch
  use mpi_f08
  implicit none
  type tracer
    sequence
    double precision :: mass
    integer :: id, cell
    double precision :: scratch
  end type
contains
  subroutine without_scratch(t)
    type(MPI_Datatype), intent(out) :: t
    integer(MPI_ADDRESS_KIND), parameter :: at(2) = [0, 8]
    call MPI_Type_create_struct(2, [1, 2], at, [MPI_DOUBLE_PRECISION, MPI_INTEGER], t)
    call MPI_Type_commit(t)
  end subroutine

  subroutine short_stride(p)
    type(tracer) :: p(10)
    type(MPI_Datatype) :: t
    call without_scratch(t)
    call MPI_Bcast(p, 10, t, 0, MPI_COMM_WORLD) ! warn: extent-mismatch
    call MPI_Type_free(t)
  end subroutine

  subroutine stale_byte_count(p)
    type(tracer) :: p(10)
    type(MPI_Datatype) :: t
    call MPI_Type_contiguous(32, MPI_BYTE, t)
    call MPI_Type_commit(t)
    call MPI_Bcast(p, 10, t, 0, MPI_COMM_WORLD) ! warn: extent-mismatch
    call MPI_Type_free(t)
  end subroutine

  subroutine one_copy(p)
    type(tracer) :: p(10)
    type(MPI_Datatype) :: t
    call without_scratch(t)
    call MPI_Bcast(p(3), 1, t, 0, MPI_COMM_WORLD)
    call MPI_Type_free(t)
  end subroutine

  subroutine resized(p)
    type(tracer) :: p(10)
    type(MPI_Datatype) :: members, t
    integer(MPI_ADDRESS_KIND) :: first, second
    call without_scratch(members)
    call MPI_Get_address(p(1), first)
    call MPI_Get_address(p(2), second)
    call MPI_Type_create_resized(members, 0_MPI_ADDRESS_KIND, second - first, t)
    call MPI_Type_commit(t)
    call MPI_Bcast(p, 10, t, 0, MPI_COMM_WORLD)
    call MPI_Type_free(t)
    call MPI_Type_free(members)
  end subroutine
end module extent_mismatch
