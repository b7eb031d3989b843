! RUN: %check --default-only %s
subroutine keywords(u)
  use mpi_f08
  real :: u(4)
  call MPI_Bcast(comm=MPI_COMM_WORLD, root=0, datatype=MPI_REAL, count=4, buffer=u)
  call MPI_Bcast(u, root=0, count=4, comm=MPI_COMM_WORLD, datatype=MPI_INTEGER) ! warn: buffer-type
end subroutine

subroutine renamed_routine(n)
  use mpi_f08, only: share => MPI_Bcast, MPI_INTEGER, MPI_REAL, world => MPI_COMM_WORLD
  integer :: n, ierr
  call share(n, 1, MPI_INTEGER, 0, world, ierror=ierr)
  call share(n, 1, MPI_REAL, 0, world) ! warn: buffer-type
end subroutine

subroutine compared_handles()
  use mpi_f08
  type(MPI_Datatype) :: t
  t = MPI_DATATYPE_NULL
  if (t /= MPI_DATATYPE_NULL) call MPI_Type_free(t)
  if (t == MPI_DATATYPE_NULL) call MPI_Type_contiguous(newtype=t, oldtype=MPI_REAL, count=3)
  call MPI_Type_free(datatype=t)
end subroutine

! The handle leaves as an integer, for code that uses mpif.h.
subroutine handed_to_old_code(handle)
  use mpi_f08
  integer, intent(out) :: handle
  type(MPI_Datatype) :: t
  call MPI_Type_contiguous(3, MPI_REAL, t)
  handle = t%MPI_VAL
end subroutine
