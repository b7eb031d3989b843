! RUN: %check --default-only %s
! mpi_f08 declares the abstract interfaces of callbacks.
module callbacks
  use mpi_f08
  implicit none
  type rule
    procedure(MPI_User_function), pointer, nopass :: apply => null()
    type(MPI_Op) :: op
  end type
contains
  subroutine by_component(self, best)
    type(rule) :: self
    integer :: best(3)
    call MPI_Op_create(self%apply, .false., self%op)
    call MPI_Allreduce(MPI_IN_PLACE, best, 3, MPI_INTEGER, self%op, MPI_COMM_WORLD)
    call MPI_Allreduce(MPI_IN_PLACE, best, 4, MPI_INTEGER, self%op, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine by_name(best)
    integer :: best
    procedure(MPI_User_function) :: pick
    type(MPI_Op) :: op
    call MPI_Op_create(pick, .true., op)
    call MPI_Allreduce(MPI_IN_PLACE, best, 1, MPI_INTEGER, op, MPI_COMM_WORLD)
    call MPI_Op_free(op)
  end subroutine

  subroutine attributes_and_errors(key)
    integer :: key
    procedure(MPI_Type_copy_attr_function), pointer :: on_copy
    procedure(MPI_Type_delete_attr_function) :: on_delete
    procedure(MPI_Comm_errhandler_function) :: complain
    type(MPI_Errhandler) :: handler
    on_copy => MPI_TYPE_DUP_FN
    call MPI_Comm_create_errhandler(complain, handler)
    call MPI_Type_create_keyval(on_copy, on_delete, key, 1_MPI_ADDRESS_KIND)
    call MPI_Bcast(key, 1, MPI_INTEGER, 0, MPI_COMM_WORLD)
    call MPI_Bcast(key, 1, MPI_REAL8, 0, MPI_COMM_WORLD) ! warn: buffer-type
  end subroutine
end module
