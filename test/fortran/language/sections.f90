! RUN: %check --default-only %s
module sections
  use mpi
  implicit none
  type particle
    real :: mass
    integer :: id
  end type
  integer :: ierr
contains
  subroutine copied_for_the_call()
    real :: u(4, 6)
    call MPI_Bcast(u(4, :), 6, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(u(4:1:-1, 6), 4, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(u(1, :), 7, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
  end subroutine

  subroutine columns()
    real :: u(4, 6)
    call MPI_Bcast(u(:, 5:), 8, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(u(:, 6), 6, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
  end subroutine

  subroutine one_component_of_each(p)
    type(particle) :: p(10)
    call MPI_Bcast(p%mass, 10, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(p(:)%id, 10, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
  end subroutine

  subroutine row_as_an_argument_array(t)
    integer :: t, table(2, 2)
    table(1, :) = [1, 2]
    table(2, :) = [-4, 0]
    call MPI_Type_indexed(2, table(1, :), table(2, :), MPI_REAL, t, ierr)
  end subroutine
end module sections
