! RUN: %check --default-only %s
module layout_mismatch
  use mpi_f08
  implicit none
  type, bind(c) :: atom
    integer(4) :: id
    real(8) :: mass
  end type
contains
  subroutine wrong_element(t)
    type(MPI_Datatype) :: t
    type(atom) :: a
    integer(MPI_ADDRESS_KIND) :: at(2)
    call MPI_Get_address(a%id, at(1))
    call MPI_Get_address(a%mass, at(2))
    at = at - at(1)
    call MPI_Type_create_struct(2, [1, 1], at, [MPI_INTEGER, MPI_REAL], t) ! warn: layout-mismatch
  end subroutine

  subroutine padding_forgotten(a)
    type(atom) :: a
    type(MPI_Datatype) :: t
    integer(MPI_ADDRESS_KIND) :: at(2)
    at = [0, 4]
    call MPI_Type_create_struct(2, [1, 1], at, [MPI_INTEGER, MPI_REAL8], t)
    call MPI_Type_commit(t)
    call MPI_Bcast(a, 1, t, 0, MPI_COMM_WORLD) ! warn: layout-mismatch
    call MPI_Type_free(t)
  end subroutine

  subroutine padding_counted_in_any_order(a)
    type(atom) :: a
    type(MPI_Datatype) :: t
    integer(MPI_ADDRESS_KIND) :: at(2)
    at = [8, 0]
    call MPI_Type_create_struct(2, [1, 1], at, [MPI_REAL8, MPI_INTEGER], t)
    call MPI_Type_commit(t)
    call MPI_Bcast(a, 1, t, 0, MPI_COMM_WORLD)
    call MPI_Type_free(t)
  end subroutine

  subroutine first_member_only(a)
    type(atom) :: a
    call MPI_Bcast(a, 1, MPI_INTEGER, 0, MPI_COMM_WORLD)
  end subroutine
end module layout_mismatch
