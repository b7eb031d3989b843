module ocean
  use mpi
  implicit none
contains
  subroutine share(x)
    real(8) :: x
    integer :: ierr
    call MPI_Bcast(x, 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  end subroutine
end module

module ice
  use mpi
  implicit none
contains
  subroutine share(x)
    real(8) :: x
    integer :: ierr
    CALL MPI_BCAST(X, 1, MPI_REAL, &
                   0, MPI_COMM_WORLD, IERR)
  end subroutine
end module

subroutine advance(time)
  use mpi
  implicit none
  real(8) :: time
  integer :: ierr
  call before
  call after
contains
  subroutine before
    call MPI_Bcast(time, 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  end subroutine
  subroutine after
    call MPI_Bcast(time, 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(time, 1, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  end subroutine
end subroutine

subroutine both_sides(mine, all)
  use mpi_f08
  implicit none
  integer(8) :: mine(1)
  real(8) :: all(64)
  call MPI_Gather(mine, 1, MPI_INTEGER, all, 1, MPI_INTEGER, 0, MPI_COMM_WORLD)
  call MPI_Allreduce(mine, all, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD)
end subroutine

subroutine wrong_and_too_long
  use mpi_f08
  implicit none
  real :: box(3)
  call MPI_Bcast(box, 3, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD)
end subroutine

subroutine share_lines(top, bottom)
  use mpi_f08
  implicit none
  real(8) :: top(4), bottom(4)
  type(MPI_Datatype) :: line
  call MPI_Type_contiguous(4, MPI_INTEGER, line)
  call MPI_Type_commit(line)
  call MPI_Bcast(top, 1, line, 0, MPI_COMM_WORLD)
  call MPI_Bcast(bottom, 1, line, 0, MPI_COMM_WORLD)
  call MPI_Type_free(line)
end subroutine

subroutine share_node
  use mpi_f08
  implicit none
  type, bind(c) :: node
    integer(8) :: id
    real(8) :: weight
    real(8) :: cost
  end type
  type(node) :: root
  type(MPI_Datatype) :: node_type
  integer(MPI_ADDRESS_KIND) :: places(3)
  places = [0, 8, 16]
  call MPI_Type_create_struct(3, [1, 1, 1], places, &
                              [MPI_INTEGER, MPI_REAL, MPI_DOUBLE_PRECISION], node_type)
  call MPI_Type_commit(node_type)
  call MPI_Bcast(root, 1, node_type, 0, MPI_COMM_WORLD)
  call MPI_Type_free(node_type)
end subroutine

subroutine never_committed(grid)
  use mpi
  implicit none
  real(8) :: grid(4, 4)
  integer :: row, ierr
  call MPI_Type_vector(4, 1, 4, MPI_DOUBLE_PRECISION, row, ierr)
  call MPI_Send(grid(1, 1), 1, row, 1, 0, MPI_COMM_WORLD, ierr)
  call MPI_Send(grid(2, 1), 1, row, 2, 0, MPI_COMM_WORLD, ierr)
  call MPI_Bcast(grid(3, 1), 1, row, 0, MPI_COMM_WORLD, ierr)
  call MPI_Type_free(row, ierr)
end subroutine

subroutine lost_in_a_loop(grid, steps)
  use mpi
  implicit none
  real(8) :: grid(4)
  integer :: steps, step, row, ierr
  do step = 1, steps
    call MPI_Type_contiguous(4, MPI_DOUBLE_PRECISION, row, ierr)
    call MPI_Type_commit(row, ierr)
    call MPI_Bcast(grid, 1, row, 0, MPI_COMM_WORLD, ierr)
  end do
end subroutine

program made_once
  use mpi_f08
  implicit none
  real :: origin(3)
  type(MPI_Datatype) :: point
  call MPI_Init()
  call MPI_Type_contiguous(3, MPI_REAL, point)
  call MPI_Type_commit(point)
  call MPI_Bcast(origin, 1, point, 0, MPI_COMM_WORLD)
  call MPI_Finalize()
end program
