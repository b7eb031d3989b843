! RUN: %check --default-only %s
! The constant has the kind of a file offset.
subroutine current_displacement(log, line)
  use mpi
  implicit none
  integer :: log, line(2), ierr
  integer(kind(MPI_DISPLACEMENT_CURRENT)) :: place
  call MPI_File_set_view(log, MPI_DISPLACEMENT_CURRENT, MPI_INTEGER, MPI_INTEGER, 'native', MPI_INFO_NULL, ierr)
  call MPI_File_write_ordered(log, line, 2, MPI_INTEGER, MPI_STATUS_IGNORE, ierr)
  call MPI_Bcast(place, 1, MPI_OFFSET, 0, MPI_COMM_WORLD, ierr)
  call MPI_Bcast(place, 1, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
end subroutine

! A last argument with "err" in its name need not be the status.
subroutine result_named_like_a_status(fleet)
  use mpi_f08
  implicit none
  type(MPI_Group) :: fleet
  integer :: ferries
  integer, allocatable :: seats(:)
  call MPI_Group_size(fleet, ferries)
  allocate(seats(ferries))
  call MPI_Bcast(seats, 1, MPI_INTEGER, 0, MPI_COMM_WORLD)
end subroutine

subroutine synchronised_buffer()
  use mpi_f08
  implicit none
  integer, asynchronous :: inbox(2)
  type(MPI_Request) :: pending
  call MPI_Irecv(inbox, 2, MPI_INTEGER, 1, 0, MPI_COMM_WORLD, pending)
  call MPI_Wait(pending, MPI_STATUS_IGNORE)
  if (.not. MPI_ASYNC_PROTECTS_NONBLOCKING) call MPI_F_sync_reg(inbox)
  call MPI_Bcast(inbox, 3, MPI_INTEGER, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
end subroutine
