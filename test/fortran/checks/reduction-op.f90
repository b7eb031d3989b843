! RUN: %check --default-only %s
module reduction_op
  use mpi_f08
  implicit none
contains
  subroutine undefined_operations(flag, z, x)
    logical :: flag
    complex :: z
    real :: x
    call MPI_Allreduce(MPI_IN_PLACE, flag, 1, MPI_LOGICAL, MPI_SUM, MPI_COMM_WORLD) ! warn: reduction-op
    call MPI_Allreduce(MPI_IN_PLACE, z, 1, MPI_COMPLEX, MPI_MAX, MPI_COMM_WORLD) ! warn: reduction-op
    call MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_REAL, MPI_BOR, MPI_COMM_WORLD) ! warn: reduction-op
    call MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_REAL, MPI_MAXLOC, MPI_COMM_WORLD) ! warn: reduction-op
  end subroutine

  subroutine derived_type(force, own)
    real :: force(3)
    type(MPI_Op) :: own
    type(MPI_Datatype) :: t
    call MPI_Type_contiguous(3, MPI_REAL, t)
    call MPI_Type_commit(t)
    call MPI_Allreduce(MPI_IN_PLACE, force, 1, t, own, MPI_COMM_WORLD)
    call MPI_Allreduce(MPI_IN_PLACE, force, 1, t, MPI_SUM, MPI_COMM_WORLD) ! warn: reduction-op
    call MPI_Type_free(t)
  end subroutine

  subroutine defined_operations(flag, z)
    logical :: flag
    complex :: z
    call MPI_Allreduce(MPI_IN_PLACE, flag, 1, MPI_LOGICAL, MPI_LOR, MPI_COMM_WORLD)
    call MPI_Allreduce(MPI_IN_PLACE, z, 1, MPI_COMPLEX, MPI_SUM, MPI_COMM_WORLD)
  end subroutine

  ! Fortran's pairs keep the index in the value's type.
  subroutine pairs(best, ranks)
    double precision :: best(2, 5)
    integer :: ranks(2)
    call MPI_Allreduce(MPI_IN_PLACE, best, 5, MPI_2DOUBLE_PRECISION, MPI_MINLOC, MPI_COMM_WORLD)
    call MPI_Allreduce(MPI_IN_PLACE, ranks, 1, MPI_2INTEGER, MPI_MAXLOC, MPI_COMM_WORLD)
  end subroutine
end module reduction_op
