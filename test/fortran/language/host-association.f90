! RUN: %check --default-only %s
subroutine built_by_contained_procedures(u, mask)
  use mpi_f08
  implicit none
  real :: u(4)
  integer :: mask(4)
  type(MPI_Datatype) :: t
  call build()
  call share()
  call shadowed()
  call MPI_Type_free(t)
contains
  subroutine build()
    call MPI_Type_contiguous(4, MPI_REAL, t)
    call MPI_Type_commit(t)
  end subroutine

  subroutine share()
    call MPI_Bcast(u, 1, t, 0, MPI_COMM_WORLD)
    call MPI_Bcast(mask, 1, t, 0, MPI_COMM_WORLD) ! warn: buffer-type
  end subroutine

  subroutine shadowed()
    real :: mask(4)
    call MPI_Bcast(mask, 1, t, 0, MPI_COMM_WORLD)
  end subroutine
end subroutine
