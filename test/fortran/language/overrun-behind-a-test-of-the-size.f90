! RUN: %check --default-only %s
subroutine add_up(n, own, total, comm)
  use mpi
  integer :: n, comm, ranks, ierr
  real :: own(*), total(*)
  call MPI_Comm_size(comm, ranks, ierr)
  if (ranks > 1) call MPI_Allreduce(own, total, n, MPI_REAL, MPI_SUM, comm, ierr)
end subroutine

! An array of run-time length is no placeholder.
subroutine add_one_more(own, n, comm)
  integer :: n, comm
  real :: own(*), total(n)
  call add_up(n + 1, own, total, comm) ! warn: buffer-overrun
end subroutine
