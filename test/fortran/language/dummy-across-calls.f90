! Only a callee that is given a dummy argument may change it.
! RUN: %check --default-only %s

module meshes
  use mpi
  implicit none
  type :: mesh
    integer :: nodes = 0
    real(8), allocatable :: xyz(:, :)
  end type
  interface
    subroutine add_weights(m)
      import :: mesh
      type(mesh), intent(inout) :: m
    end subroutine
  end interface
contains
  subroutine one_row_more(m, comm)
    type(mesh), intent(inout) :: m
    integer, intent(in) :: comm
    integer :: ierr
    external :: read_body
    allocate(m%xyz(3, m%nodes))
    call read_body(m%xyz)
    call MPI_Bcast(m%xyz, 4 * m%nodes, MPI_REAL8, 0, comm, ierr) ! warn: buffer-overrun
  end subroutine

  subroutine widened_by_callee(m, comm)
    type(mesh), intent(inout) :: m
    integer, intent(in) :: comm
    integer :: ierr
    allocate(m%xyz(3, m%nodes))
    call add_weights(m)
    call MPI_Bcast(m%xyz, 4 * m%nodes, MPI_REAL8, 0, comm, ierr)
  end subroutine
end module
