! REQUIRES: fortran
! RUN: %check %s --target=i386-linux-gnu
! RUN: %check %s --target=aarch64-linux-gnu
! RUN: %check %s --target=x86_64-windows-msvc
! Code that is right on every target, even for the strict checks.
subroutine share(steps, energy, at)
  use iso_c_binding
  use mpi_f08
  implicit none
  type, bind(c) :: particle
    integer :: id
    real(8) :: mass
    type(c_ptr) :: next
    integer(c_long) :: steps
  end type
  type(particle), target :: all(4)
  integer(c_long) :: steps
  real(c_long_double) :: energy
  integer(c_intptr_t) :: at
  integer(MPI_ADDRESS_KIND) :: base, offsets(3)
  type(MPI_Datatype) :: members, t

  call MPI_Bcast(steps, 1, MPI_LONG, 0, MPI_COMM_WORLD)
  call MPI_Bcast(energy, 1, MPI_LONG_DOUBLE, 0, MPI_COMM_WORLD)
  call MPI_Bcast(at, 1, MPI_AINT, 0, MPI_COMM_WORLD)

  call MPI_Get_address(all(1), base)
  call MPI_Get_address(all(1)%id, offsets(1))
  call MPI_Get_address(all(1)%mass, offsets(2))
  call MPI_Get_address(all(1)%steps, offsets(3))
  offsets(1:2) = offsets(1:2) - base
  offsets(3) = MPI_Aint_diff(offsets(3), base)
  call MPI_Type_create_struct(3, [1, 1, 1], offsets, [MPI_INTEGER, MPI_DOUBLE_PRECISION, MPI_LONG], &
                              members)
  call MPI_Type_create_resized(members, 0_MPI_ADDRESS_KIND, c_sizeof(all(1)), t)
  call MPI_Type_commit(t)
  call MPI_Bcast(all, 4, t, 0, MPI_COMM_WORLD)
  call MPI_Type_free(members)
  call MPI_Type_free(t)
end subroutine
