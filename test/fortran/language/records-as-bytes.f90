! RUN: %check --default-only %s
! Records whose size the compiler measures.
module records_as_bytes
  use iso_c_binding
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
  type, bind(c) :: atom
    real(c_double) :: position(3), charge
  end type
  type, bind(c) :: bond
    integer(c_int) :: ends(2)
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

  subroutine size_of_another_record(atoms, n)
    integer, intent(in) :: n
    type(atom) :: atoms(n)
    type(bond) :: b
    call MPI_Bcast(atoms, n * int(sizeof(b)), MPI_BYTE, 0, MPI_COMM_WORLD) ! warn: byte-count "bond"
    call MPI_Bcast(atoms, int(n * c_sizeof(b)), MPI_BYTE, 0, MPI_COMM_WORLD) ! warn: byte-count
    call MPI_Bcast(atoms, n * storage_size(b) / 8, MPI_BYTE, 0, MPI_COMM_WORLD) ! warn: byte-count
  end subroutine

  subroutine size_of_the_same_record(atoms, n)
    integer, intent(in) :: n
    type(atom) :: atoms(n), a
    call MPI_Bcast(atoms, int(sizeof(atoms)), MPI_BYTE, 0, MPI_COMM_WORLD)
    call MPI_Bcast(atoms, int(n * c_sizeof(a)), MPI_BYTE, 0, MPI_COMM_WORLD)
    call MPI_Bcast(atoms, n * storage_size(a) / 8, MPI_BYTE, 0, MPI_COMM_WORLD)
    call MPI_Bcast(a, int(sizeof(a%position)), MPI_BYTE, 0, MPI_COMM_WORLD)
  end subroutine
end module records_as_bytes
