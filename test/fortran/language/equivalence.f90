! RUN: %check --default-only %s
module equivalenced
  use mpi_f08
  implicit none
contains
  ! The storage belongs to the longest name.
  subroutine scalars_over_a_buffer()
    integer :: header(3), nx, ny, nz
    equivalence (header(1), nx), (header(2), ny), (header(3), nz)
    call MPI_Bcast(nx, 3, MPI_INTEGER, 0, MPI_COMM_WORLD)
    ! A known miss: equivalenced storage has no length.
    call MPI_Bcast(header, 4, MPI_INTEGER, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine shared_workspace()
    real(8) :: work(10)
    integer :: iwork(20)
    equivalence (work, iwork)
    call MPI_Bcast(work, 10, MPI_REAL8, 0, MPI_COMM_WORLD)
    call MPI_Bcast(iwork, 20, MPI_INTEGER, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine set_through_the_other_name(t)
    type(MPI_Datatype) :: t
    integer :: lengths(2), first, second
    equivalence (lengths(1), first), (lengths(2), second)
    first = 1
    second = 2
    call MPI_Type_indexed(2, lengths, [0, 4], MPI_REAL, t)
  end subroutine
end module equivalenced
