! RUN: %check --default-only %s
module optional_arguments
  use mpi_f08
  implicit none
contains
  subroutine share(count)
    integer, optional, intent(in) :: count
    real :: u(4)
    if (present(count)) then
      call MPI_Bcast(u, count, MPI_REAL, 0, MPI_COMM_WORLD)
    else
      call MPI_Bcast(u, 4, MPI_REAL, 0, MPI_COMM_WORLD)
    end if
  end subroutine

  ! PRESENT gives the same answer each time.
  subroutine maybe_derived(u, width)
    real :: u(*)
    integer, optional, intent(in) :: width
    type(MPI_Datatype) :: t
    t = MPI_REAL
    if (present(width)) then
      call MPI_Type_contiguous(width, MPI_REAL, t)
      call MPI_Type_commit(t)
    end if
    call MPI_Bcast(u, 1, t, 0, MPI_COMM_WORLD)
    if (present(width)) call MPI_Type_free(t)
  end subroutine

  subroutine callers(width)
    integer, optional, intent(in) :: width
    real :: u(4)
    call share()
    call share(count=5) ! warn: buffer-overrun
    call maybe_derived(u)
    call maybe_derived(u, width)
  end subroutine
end module optional_arguments
