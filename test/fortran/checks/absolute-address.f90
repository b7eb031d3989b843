! RUN: %check --default-only %s
module absolute_address
  use mpi_f08
  implicit none
contains
  subroutine describe(u, relative, t)
    real :: u(8)
    logical, intent(in) :: relative
    type(MPI_Datatype), intent(out) :: t
    integer(MPI_ADDRESS_KIND) :: at(2)
    call MPI_Get_address(u(1), at(1))
    call MPI_Get_address(u(5), at(2))
    if (relative) at = at - at(1)
    call MPI_Type_create_hindexed_block(2, 2, at, MPI_REAL, t)
    call MPI_Type_commit(t)
  end subroutine

  subroutine absolute_displacements()
    real :: u(8)
    type(MPI_Datatype) :: t
    call describe(u, .false., t)
    call MPI_Bcast(MPI_BOTTOM, 1, t, 0, MPI_COMM_WORLD)
    call MPI_Bcast(u, 1, t, 0, MPI_COMM_WORLD) ! warn: absolute-address
    call MPI_Type_free(t)
  end subroutine

  subroutine relative_displacements()
    real :: u(8)
    type(MPI_Datatype) :: t
    call describe(u, .true., t)
    call MPI_Bcast(u, 1, t, 0, MPI_COMM_WORLD)
    call MPI_Bcast(MPI_BOTTOM, 1, t, 0, MPI_COMM_WORLD) ! warn: absolute-address
    call MPI_Type_free(t)
  end subroutine

  subroutine unknown_type(t)
    type(MPI_Datatype) :: t
    call MPI_Bcast(MPI_BOTTOM, 1, t, 0, MPI_COMM_WORLD)
  end subroutine
end module absolute_address
