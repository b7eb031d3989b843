! REQUIRES: fortran
! RUN: %clean-here
! RUN: %check --default-only %s -m32
! Addresses, c_long and c_ptr have 4 bytes, and nothing in a type is aligned to more than 4.
subroutine address_of_kind_8(x)
  implicit none
  include 'mpif.h'
  real :: x
  integer(8) :: at
  integer :: ierr
  call MPI_Get_address(x, at, ierr) ! warn: address-narrowing
end subroutine

subroutine c_kinds(steps, bytes)
  use iso_c_binding
  use mpi_f08
  implicit none
  integer(c_long) :: steps
  integer(c_size_t) :: bytes
  call MPI_Bcast(steps, 1, MPI_INTEGER8, 0, MPI_COMM_WORLD) ! warn: buffer-type
  call MPI_Bcast(bytes, 1, MPI_INTEGER8, 0, MPI_COMM_WORLD) ! warn: buffer-type
end subroutine

subroutine double_after_integer()
  use mpi_f08
  implicit none
  type, bind(c) :: weighted
    integer :: id
    real(8) :: weight
  end type
  type(weighted) :: one
  type(MPI_Datatype) :: t
  integer(MPI_ADDRESS_KIND) :: offsets(2)
  offsets = [0, 8]
  call MPI_Type_create_struct(2, [1, 1], offsets, [MPI_INTEGER, MPI_DOUBLE_PRECISION], t)
  call MPI_Type_commit(t)
  call MPI_Bcast(one, 1, t, 0, MPI_COMM_WORLD) ! warn: layout-mismatch
  call MPI_Type_free(t)
end subroutine

subroutine component_after_pointer()
  use iso_c_binding
  use mpi_f08
  implicit none
  type, bind(c) :: node
    type(c_ptr) :: next
    integer :: key
    real :: value
  end type
  type(node) :: one
  type(MPI_Datatype) :: t
  call MPI_Type_create_struct(1, [1], [8_MPI_ADDRESS_KIND], [MPI_INTEGER], t)
  call MPI_Type_commit(t)
  call MPI_Bcast(one, 1, t, 0, MPI_COMM_WORLD) ! warn: layout-mismatch
  call MPI_Type_free(t)
end subroutine
