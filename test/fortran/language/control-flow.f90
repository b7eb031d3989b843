! RUN: %check --default-only %s
module control_flow
  use mpi_f08
  implicit none
contains
  subroutine selected(code)
    integer, intent(in) :: code
    real :: x
    select case (code)
    case (1, 3:5)
      call MPI_Bcast(x, 1, MPI_REAL, 0, MPI_COMM_WORLD)
    case default
      call MPI_Bcast(x, 1, MPI_INTEGER, 0, MPI_COMM_WORLD) ! warn: buffer-type
    end select
  end subroutine

  subroutine labelled_do_and_while(t)
    type(MPI_Datatype) :: t
    integer :: lengths(3), at(3), i
    do 10 i = 3, 1, -1
      lengths(i) = 1
10  continue
    do while (i < 3)
      i = i + 1
      at(i) = 2 * i
    end do
    call MPI_Type_indexed(3, lengths, at, MPI_REAL, t)
  end subroutine

  subroutine jump_over_commit(u)
    real :: u(3)
    type(MPI_Datatype) :: t
    call MPI_Type_contiguous(3, MPI_REAL, t)
    goto 20
    call MPI_Type_commit(t)
20  call MPI_Bcast(u, 1, t, 0, MPI_COMM_WORLD) ! warn: uncommitted
    call MPI_Type_free(t)
  end subroutine

  subroutine exit_and_cycle()
    real :: u(4)
    integer :: i, j
    outer: do i = 1, 9
      do j = 1, 2
        if (i == 5) cycle outer
        if (i > 5) exit outer
      end do
      call MPI_Bcast(u, i, MPI_REAL, 0, MPI_COMM_WORLD)
    end do outer
  end subroutine

  ! A program that stops loses nothing.
  subroutine stopped(failed)
    logical :: failed
    type(MPI_Datatype) :: t
    call MPI_Type_contiguous(3, MPI_REAL, t)
    if (failed) stop 1
    call MPI_Type_free(t)
  end subroutine

  subroutine block_and_associate()
    real :: u(4, 2)
    block
      integer :: u
      call MPI_Bcast(u, 1, MPI_INTEGER, 0, MPI_COMM_WORLD)
    end block
    associate (last => u(:, 2), n => size(u))
      call MPI_Bcast(last, n / 2, MPI_REAL, 0, MPI_COMM_WORLD)
      call MPI_Bcast(last, n, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
    end associate
  end subroutine
end module control_flow
