! RUN: %check --default-only %s
! Records with descriptors, whose size the compiler measures.
module records_as_bytes
  use mpi_f08
  implicit none
  type linked
    integer :: id
    real, pointer :: next
  end type
  type owning
    real, pointer :: next
    real, allocatable :: values(:)
  end type
contains
  subroutine one_too_many(t)
    type(MPI_Datatype) :: t
    type(linked) :: x(4)
    call MPI_Type_contiguous(storage_size(x) / 8, MPI_BYTE, t)
    call MPI_Type_commit(t)
    call MPI_Bcast(x, 4, t, 0, MPI_COMM_WORLD)
    call MPI_Bcast(x, 5, t, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine allocatable_after_pointer(t)
    type(MPI_Datatype) :: t
    type(owning) :: x
    call MPI_Type_contiguous(storage_size(x) / 8, MPI_BYTE, t)
    call MPI_Type_commit(t)
    call MPI_Bcast(x, 1, t, 0, MPI_COMM_WORLD) ! warn: pointer-member
  end subroutine
end module records_as_bytes
