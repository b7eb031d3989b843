! RUN: %check --default-only %s
module invalid_handle
  use mpi
  implicit none
contains
  subroutine null_handle(u)
    real :: u(3)
    integer :: ierr
    call MPI_Bcast(u, 1, MPI_DATATYPE_NULL, 0, MPI_COMM_WORLD, ierr) ! warn: invalid-handle
  end subroutine

  subroutine never_set(u)
    real :: u(3)
    integer :: t, ierr
    call MPI_Bcast(u, 1, t, 0, MPI_COMM_WORLD, ierr) ! warn: invalid-handle
  end subroutine

  subroutine copy_freed_again()
    integer :: t, copy, ierr
    call MPI_Type_contiguous(3, MPI_REAL, t, ierr)
    copy = t
    call MPI_Type_free(t, ierr)
    call MPI_Type_free(copy, ierr) ! warn: invalid-handle
  end subroutine

  subroutine predefined_freed()
    integer :: t, ierr
    t = MPI_REAL
    call MPI_Type_free(t, ierr) ! warn: invalid-handle
  end subroutine

  subroutine guarded_free()
    integer :: t, ierr
    call MPI_Type_contiguous(3, MPI_REAL, t, ierr)
    call MPI_Type_free(t, ierr)
    if (t /= MPI_DATATYPE_NULL) call MPI_Type_free(t, ierr)
  end subroutine

  subroutine ignored_in_place(u)
    real :: u(*)
    integer :: ierr
    call MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, u, 1, MPI_REAL, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine built_behind_a_flag(u)
    real :: u(3)
    logical, save :: is_first = .true.
    integer, save :: t
    integer :: ierr
    if (is_first) then
      call MPI_Type_contiguous(3, MPI_REAL, t, ierr)
      call MPI_Type_commit(t, ierr)
      is_first = .false.
    end if
    call MPI_Bcast(u, 1, t, 0, MPI_COMM_WORLD, ierr)
    call MPI_Type_free(t, ierr) ! warn: invalid-handle "built once"
  end subroutine

  subroutine flag_is_reset(u)
    real :: u(3)
    logical, save :: is_first = .true.
    integer, save :: t
    integer :: ierr
    if (is_first) then
      call MPI_Type_contiguous(3, MPI_REAL, t, ierr)
      call MPI_Type_commit(t, ierr)
      is_first = .false.
    end if
    call MPI_Bcast(u, 1, t, 0, MPI_COMM_WORLD, ierr)
    call MPI_Type_free(t, ierr)
    is_first = .true.
  end subroutine
end module invalid_handle
