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

  subroutine line_of(n, stride, t)
    integer, intent(in) :: n, stride
    type(MPI_Datatype) :: t
    call MPI_Type_vector(n, 1, stride, MPI_REAL, t)
    call MPI_Type_commit(t)
  end subroutine

  subroutine stride_without_ghost_cells(inner, whole, diagonal, alternate)
    type(MPI_Datatype) :: inner, whole, diagonal, alternate
    real :: u(0:11, 0:9)
    call line_of(8, 10, inner)
    call line_of(8, 12, whole)
    call line_of(8, 13, diagonal)
    call line_of(4, 24, alternate)
    call MPI_Bcast(u(1, 1), 1, whole, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u(1, 1), 1, diagonal, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u(1, 1), 1, alternate, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u(1, 1), 1, inner, 0, MPI_COMM_WORLD) ! warn: extent-mismatch "steps 40 bytes"
  end subroutine

  subroutine subarray_of_run_time_extents(nx, ny, inner, whole)
    integer, intent(in) :: nx, ny
    type(MPI_Datatype) :: inner, whole
    real, allocatable :: u(:, :)
    allocate(u(0:nx + 1, 0:ny + 1))
    call MPI_Type_create_subarray(2, [nx, ny], [1, ny], [0, 0], MPI_ORDER_FORTRAN, MPI_REAL, inner)
    call MPI_Type_create_subarray(2, shape(u), [1, ny], [1, 1], MPI_ORDER_FORTRAN, MPI_REAL, whole)
    call MPI_Type_commit(inner)
    call MPI_Type_commit(whole)
    call MPI_Bcast(u, 1, whole, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u, 1, inner, 0, MPI_COMM_WORLD) ! warn: extent-mismatch "8 bytes less"
  end subroutine
end module extent_mismatch
