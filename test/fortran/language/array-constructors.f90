! RUN: %check --default-only %s
module array_constructors
  use mpi_f08
  implicit none
contains
  subroutine implied_do()
    real :: u(4, 4), short(15)
    integer :: i
    type(MPI_Datatype) :: diagonal
    call MPI_Type_indexed(4, (/ (1, i = 1, 4) /), [(5 * i, i = 0, 3)], MPI_REAL, diagonal)
    call MPI_Type_commit(diagonal)
    call MPI_Bcast(u, 1, diagonal, 0, MPI_COMM_WORLD)
    call MPI_Bcast(short, 1, diagonal, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
    call MPI_Type_free(diagonal)
  end subroutine

  subroutine lengths_of_constructors(n, t)
    integer :: n, i, j
    type(MPI_Datatype) :: t(3)
    call MPI_Type_create_indexed_block(n, 1, [(2 * i, i = 1, n)], MPI_REAL, t(1))
    call MPI_Type_create_indexed_block(5, 1, [0, ((i + 4 * j, i = 1, 2), j = 0, 1)], MPI_REAL, t(2))
    call MPI_Type_create_indexed_block(4, 1, [(i, i = 0, 5, 2)], MPI_REAL, t(3)) ! warn: invalid-argument
  end subroutine
end module array_constructors
