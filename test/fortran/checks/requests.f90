! RUN: %check %s
module requests
  use mpi
  implicit none
  integer :: ierr
contains
  subroutine deallocated_first(n)
    integer, intent(in) :: n
    integer :: request
    real, allocatable :: edge(:)
    allocate(edge(n))
    call MPI_Irecv(edge, n, MPI_REAL, 0, 0, MPI_COMM_WORLD, request, ierr) ! warn: pending-buffer "is freed"
    deallocate(edge)
    call MPI_Wait(request, MPI_STATUS_IGNORE, ierr)
  end subroutine

  subroutine returns_first(n, pending)
    integer, intent(in) :: n
    integer :: pending(3), local
    integer, save :: kept
    real, allocatable :: edge(:)
    allocate(edge(n))
    local = n
    call MPI_Isend(edge, n, MPI_REAL, 0, 0, MPI_COMM_WORLD, pending(1), ierr) ! warn: pending-buffer
    call MPI_Isend(local, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, pending(2), ierr) ! warn: pending-buffer
    call MPI_Isend(kept, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, pending(3), ierr)
  end subroutine

  subroutine waits(n)
    integer, intent(in) :: n
    integer :: request
    real, allocatable :: edge(:)
    allocate(edge(n))
    call MPI_Irecv(edge, n, MPI_REAL, 0, 0, MPI_COMM_WORLD, request, ierr)
    call MPI_Wait(request, MPI_STATUS_IGNORE, ierr)
    deallocate(edge)
  end subroutine

  subroutine statuses(pending, value)
    integer :: pending(3), value, scalar, one(MPI_STATUS_SIZE), each(MPI_STATUS_SIZE, 3)
    call MPI_Waitall(3, pending, one, ierr) ! warn: invalid-argument "3 statuses"
    call MPI_Waitall(3, pending, each, ierr)
    call MPI_Waitall(3, pending, MPI_STATUSES_IGNORE, ierr)
    call MPI_Recv(value, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, scalar, ierr) ! warn: invalid-argument "the status"
    call MPI_Recv(value, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, one, ierr)
  end subroutine

  subroutine counted(values, n)
    real(8) :: values(*)
    integer :: n, status(MPI_STATUS_SIZE)
    call MPI_Recv(values, n, MPI_REAL8, 0, 0, MPI_COMM_WORLD, status, ierr)
    call MPI_Get_count(status, MPI_DOUBLE_PRECISION, n, ierr)
    call MPI_Get_count(status, MPI_INTEGER, n, ierr) ! warn: status-type
  end subroutine

  subroutine replaced_by_move_alloc(n)
    integer, intent(in) :: n
    integer :: request
    real, allocatable :: edge(:), larger(:)
    allocate(edge(n), larger(2 * n))
    call MPI_Irecv(edge, n, MPI_REAL, 0, 0, MPI_COMM_WORLD, request, ierr) ! warn: pending-buffer "is freed"
    call move_alloc(larger, edge)
    call MPI_Wait(request, MPI_STATUS_IGNORE, ierr)
  end subroutine

  subroutine kept_by_move_alloc(n, kept, request)
    integer, intent(in) :: n
    integer :: request
    real, allocatable :: kept(:), edge(:)
    allocate(edge(n))
    call MPI_Irecv(edge, n, MPI_REAL, 0, 0, MPI_COMM_WORLD, request, ierr)
    call move_alloc(edge, kept)
  end subroutine

  subroutine probed(values)
    real(8) :: values(*)
    integer :: n, status(MPI_STATUS_SIZE)
    call MPI_Probe(0, 0, MPI_COMM_WORLD, status, ierr)
    call MPI_Get_count(status, MPI_DOUBLE_PRECISION, n, ierr)
    call MPI_Recv(values, n, MPI_REAL8, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierr)
    call MPI_Probe(0, 1, MPI_COMM_WORLD, status, ierr)
    call MPI_Get_count(status, MPI_REAL, n, ierr) ! warn: status-type "takes that many"
    call MPI_Recv(values, n, MPI_REAL8, 0, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierr)
  end subroutine
end module
