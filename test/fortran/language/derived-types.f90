! RUN: %check --default-only %s
module derived_types
  use mpi_f08
  implicit none
  type plain
    real :: x, y, z
  end type
  type ordered
    sequence
    integer :: id, cell
    real(8) :: mass
  end type
  type, bind(c) :: shared
    integer(4) :: id
    real(8) :: v(3)
  end type
  type, extends(plain) :: tagged
    integer :: tag
  end type
contains
  subroutine homogeneous(p)
    type(plain) :: p(5)
    call MPI_Bcast(p, 15, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine components(o, s)
    type(ordered) :: o
    type(shared) :: s(4)
    call MPI_Bcast(o%id, 2, MPI_INTEGER, 0, MPI_COMM_WORLD)
    call MPI_Bcast(s(2)%v, 3, MPI_REAL8, 0, MPI_COMM_WORLD)
    call MPI_Bcast(s, 4 * 32, MPI_BYTE, 0, MPI_COMM_WORLD)
    call MPI_Bcast(o%mass, 1, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-type
  end subroutine

  subroutine inherited(right, wrong)
    type(MPI_Datatype) :: right, wrong
    type(tagged) :: p
    integer(MPI_ADDRESS_KIND) :: at(2), base
    call MPI_Get_address(p, base)
    call MPI_Get_address(p%x, at(1))
    call MPI_Get_address(p%tag, at(2))
    at = at - base
    call MPI_Type_create_struct(2, [3, 1], at, [MPI_REAL, MPI_INTEGER], right)
    call MPI_Type_create_struct(2, [3, 1], at, [MPI_REAL, MPI_REAL], wrong) ! warn: layout-mismatch
    call MPI_Bcast(p%plain, 3, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine
end module derived_types
