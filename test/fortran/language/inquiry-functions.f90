! RUN: %check --default-only %s
module inquiry_functions
  use mpi_f08
  implicit none
contains
  subroutine sizes()
    use iso_c_binding, only: c_sizeof
    real(8) :: u(4, 5)
    character(6) :: names(3)
    call MPI_Bcast(u(1, 5), size(u, dim=1), MPI_REAL8, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u, size(u) * storage_size(u) / 8, MPI_BYTE, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u, int(c_sizeof(u)), MPI_BYTE, 0, MPI_COMM_WORLD)
    call MPI_Bcast(names, size(names) * len(names), MPI_CHARACTER, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u(1, 5), size(u, 2), MPI_REAL8, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine wrong_units()
    real(8) :: x, u(4)
    call MPI_Bcast(x, storage_size(x), MPI_BYTE, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
    call MPI_Bcast(u, int(sizeof(u)), MPI_REAL8, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine addresses_from_loc(t)
    type(MPI_Datatype) :: t(2)
    real :: u(8)
    integer(MPI_ADDRESS_KIND) :: at(1)
    integer :: kept
    at(1) = loc(u(5)) - loc(u)
    call MPI_Type_create_hindexed_block(1, 4, at, MPI_REAL, t(1))
    kept = loc(u)
    at(1) = kept
    call MPI_Type_create_hindexed_block(1, 4, at, MPI_REAL, t(2)) ! warn: address-narrowing
  end subroutine
end module inquiry_functions
