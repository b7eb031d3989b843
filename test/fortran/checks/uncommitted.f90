! RUN: %check --default-only %s
module uncommitted
  use mpi
  implicit none
contains
  subroutine never_committed(u)
    real :: u(8, 8)
    integer :: row, ierr
    call MPI_Type_vector(8, 1, 8, MPI_REAL, row, ierr)
    call MPI_Bcast(u, 1, row, 0, MPI_COMM_WORLD, ierr) ! warn: uncommitted
    call MPI_Type_free(row, ierr)
  end subroutine

  subroutine only_inner_committed(u)
    real :: u(6)
    integer :: inner, outer, ierr
    call MPI_Type_contiguous(3, MPI_REAL, inner, ierr)
    call MPI_Type_commit(inner, ierr)
    call MPI_Type_contiguous(2, inner, outer, ierr)
    call MPI_Bcast(u, 1, outer, 0, MPI_COMM_WORLD, ierr) ! warn: uncommitted
    call MPI_Type_free(inner, ierr)
    call MPI_Type_free(outer, ierr)
  end subroutine

  subroutine only_outer_committed(u)
    real :: u(6)
    integer :: inner, outer, ierr
    call MPI_Type_contiguous(3, MPI_REAL, inner, ierr)
    call MPI_Type_contiguous(2, inner, outer, ierr)
    call MPI_Type_free(inner, ierr)
    call MPI_Type_commit(outer, ierr)
    call MPI_Bcast(u, 1, outer, 0, MPI_COMM_WORLD, ierr)
    call MPI_Type_free(outer, ierr)
  end subroutine

  subroutine committed_out_of_sight(u)
    real :: u(3)
    integer :: t, ierr
    call MPI_Type_contiguous(3, MPI_REAL, t, ierr)
    call register_type(t)
    call MPI_Bcast(u, 1, t, 0, MPI_COMM_WORLD, ierr)
  end subroutine
end module uncommitted
