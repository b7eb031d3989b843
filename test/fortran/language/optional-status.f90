! RUN: %check --default-only %s
! The status is known by its position, whatever the arguments are called.
subroutine a_result_named_like_a_status(ferries)
  use mpi_f08
  type(MPI_Comm) :: ferries
  integer :: ferry_count
  real, allocatable :: load(:)
  call MPI_Comm_remote_size(ferries, ferry_count)
  allocate(load(ferry_count))
  call MPI_Bcast(load, 1, MPI_REAL, 0, MPI_COMM_WORLD)
end subroutine

subroutine a_status_by_another_name()
  use mpi_f08
  integer :: code
  real :: row(2)
  call MPI_Barrier(MPI_COMM_WORLD, code)
  if (code /= MPI_SUCCESS) call MPI_Bcast(row, 9, MPI_REAL, 0, MPI_COMM_WORLD)
  call MPI_Bcast(row, 3, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
end subroutine
