! RUN: %check --default-only %s
module dummy_arrays
  use mpi_f08
  implicit none
contains
  subroutine assumed_shape(u)
    real(8) :: u(0:, :)
    call MPI_Bcast(u, size(u), MPI_REAL8, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u, size(u), MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-type
  end subroutine

  subroutine assumed_size(u, n)
    real :: u(*)
    integer :: n
    call MPI_Bcast(u, n, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine too_short_for_the_callee()
    real :: u(4)
    call assumed_size(u, 5) ! warn: buffer-overrun
  end subroutine

  subroutine explicit_shape(u, m, n)
    integer :: m, n
    real :: u(m, n)
    call MPI_Bcast(u(1, n), m, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  ! An element stands for the rest of its array, under a new shape.
  subroutine sequence_association()
    real :: work(20)
    call explicit_shape(work(9), 3, 4)
  end subroutine
end module dummy_arrays

! Old wrappers declare any type and rely on the caller's datatype.
subroutine share_any(buffer, n, datatype)
  include 'mpif.h'
  integer :: buffer(*), n, datatype, ierr
  call MPI_Bcast(buffer, n, datatype, 0, MPI_COMM_WORLD, ierr)
end subroutine

subroutine share_doubles()
  include 'mpif.h'
  double precision :: u(4)
  call share_any(u, 4, MPI_DOUBLE_PRECISION)
end subroutine

! Code that declares intents also means its bounds.
subroutine share_declared(u, n)
  use mpi
  integer, intent(in) :: n
  real :: u(n)
  call MPI_Bcast(u, n, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  call start_timer()
  call MPI_Bcast(u, n + 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
end subroutine

subroutine share_pairs(u, n)
  use mpi
  real :: u(n)
  call MPI_Bcast(u, 2 * n, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
end subroutine

subroutine share_scalar(x, root)
  use mpi
  integer, intent(in) :: root
  real :: x
  call MPI_Bcast(x, 1, MPI_REAL, root, MPI_COMM_WORLD, ierr)
  call MPI_Bcast(x, 2, MPI_REAL, root, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
end subroutine

subroutine share_several(first, n)
  use mpi
  integer, intent(in) :: n
  real :: first
  if (n > 1) call MPI_Bcast(first, n, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
end subroutine

subroutine share_from_first(first)
  use mpi
  real :: first
  call MPI_Bcast(first, 3, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
end subroutine

! The choice of the routine is no tag for the buffer's type.
subroutine add_up(own, total, everywhere)
  use mpi
  real(8), intent(in) :: own(:)
  real(8), intent(out) :: total(:)
  logical, intent(in) :: everywhere
  if (everywhere) then
    call MPI_Allreduce(own, total, 1, MPI_INTEGER8, MPI_SUM, MPI_COMM_WORLD, ierr) ! warn: buffer-type
  else
    call MPI_Reduce(own, total, 1, MPI_REAL8, MPI_SUM, 0, MPI_COMM_WORLD, ierr)
  end if
end subroutine

! Nor is the choice of the operation, but that of the datatype alone may be.
subroutine combine(x, largest, wide)
  use mpi
  integer :: x(*)
  logical :: largest, wide
  if (largest) then
    call MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_REAL, MPI_MAX, MPI_COMM_WORLD, ierr) ! warn: buffer-type
  else if (wide) then
    call MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INTEGER8, MPI_SUM, MPI_COMM_WORLD, ierr)
  else
    call MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, ierr)
  end if
end subroutine

subroutine bounce(x, n, me, left, right)
  use mpi
  real :: x(*)
  if (me == left) then
    call MPI_Send(x, n, MPI_BYTE, right, 0, MPI_COMM_WORLD, ierr)
  else if (me == right) then
    call MPI_Send(x, n, MPI_INTEGER, left, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
  end if
end subroutine

subroutine pass_on(x, n, wide, peer)
  use mpi
  integer :: x(*), peer
  logical :: wide
  if (wide) then
    call trace('wide')
    call MPI_Send(x, n, MPI_REAL8, peer, 0, MPI_COMM_WORLD, ierr)
  else
    call MPI_Send(x, n, MPI_INTEGER, peer, 0, MPI_COMM_WORLD, ierr)
  end if
end subroutine

subroutine share_columns(u, m, n)
  use mpi
  integer, intent(in) :: m, n
  real :: u(m, 0:n)
  call MPI_Bcast(u, m * (n + 1), MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  call MPI_Bcast(u(1, 1), m * (n + 1), MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
end subroutine
