! RUN: %check --default-only %s
module temporary_buffer
  use mpi
  implicit none
  real :: u(8, 8)
  integer :: ierr
contains
  subroutine copied_sections(req)
    integer :: req(4)
    call MPI_Irecv(u(1, :), 8, MPI_REAL, 1, 1, MPI_COMM_WORLD, req(1), ierr) ! warn: temporary-buffer
    call MPI_Isend(u(2:8:2, 1), 4, MPI_REAL, 1, 2, MPI_COMM_WORLD, req(2), ierr) ! warn: temporary-buffer
    call MPI_Ibcast(u(3:6, 3:6), 16, MPI_REAL, 0, MPI_COMM_WORLD, req(3), ierr) ! warn: temporary-buffer
    call MPI_Send_init(u(8, :), 8, MPI_REAL, 1, 3, MPI_COMM_WORLD, req(4), ierr) ! warn: temporary-buffer
  end subroutine

  subroutine contiguous_sections(req)
    integer :: req(4)
    call MPI_Isend(u(:, 2), 8, MPI_REAL, 1, 4, MPI_COMM_WORLD, req(1), ierr)
    call MPI_Isend(u(:, 3:4), 16, MPI_REAL, 1, 5, MPI_COMM_WORLD, req(2), ierr)
    call MPI_Isend(u(2:5, 6), 4, MPI_REAL, 1, 6, MPI_COMM_WORLD, req(3), ierr)
    call MPI_Isend(u(1:8, 7:8), 16, MPI_REAL, 1, 7, MPI_COMM_WORLD, req(4), ierr)
  end subroutine

  ! The copy outlives a blocking call.
  subroutine blocking()
    call MPI_Bcast(u(1, :), 8, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  end subroutine

  ! These may well be contiguous.
  subroutine not_provable(v, n, req)
    real :: v(:, :)
    integer :: n, req(2)
    call MPI_Isend(v, size(v), MPI_REAL, 1, 8, MPI_COMM_WORLD, req(1), ierr)
    call MPI_Isend(v(1:n, :), n * size(v, 2), MPI_REAL, 1, 9, MPI_COMM_WORLD, req(2), ierr)
  end subroutine
end module temporary_buffer

! mpi_f08 takes a section without copying it only if MPI_SUBARRAYS_SUPPORTED.
subroutine section_by_descriptor(u, req)
  use mpi_f08
  real, asynchronous :: u(8, 8)
  type(MPI_Request) :: req
  call MPI_Irecv(u(1, :), 8, MPI_REAL, 1, 10, MPI_COMM_WORLD, req) ! warn(openmpi): temporary-buffer
end subroutine
