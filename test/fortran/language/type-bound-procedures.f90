! RUN: %check --default-only %s
module type_bound
  use mpi_f08
  implicit none
  type halo
    type(MPI_Datatype) :: edge
  contains
    procedure :: build, release
  end type
  type owner
    type(MPI_Datatype) :: handle
  contains
    final :: destroy
  end type
contains
  subroutine build(self, n)
    class(halo) :: self
    integer, intent(in) :: n
    call MPI_Type_contiguous(n, MPI_REAL, self%edge)
    call MPI_Type_commit(self%edge)
  end subroutine

  subroutine release(self)
    class(halo) :: self
    call MPI_Type_free(self%edge)
  end subroutine

  subroutine used_after_release(u)
    real :: u(4)
    type(halo) :: h
    call h%build(4)
    call MPI_Bcast(u, 1, h%edge, 0, MPI_COMM_WORLD)
    call h%release()
    call MPI_Bcast(u, 1, h%edge, 0, MPI_COMM_WORLD) ! warn: invalid-handle
  end subroutine

  subroutine destroy(self)
    type(owner), intent(inout) :: self
    call MPI_Type_free(self%handle)
  end subroutine

  subroutine freed_by_finaliser()
    type(owner) :: o
    call MPI_Type_contiguous(4, MPI_REAL, o%handle)
  end subroutine
end module type_bound
