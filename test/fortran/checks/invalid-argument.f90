! RUN: %check --default-only %s
module invalid_argument
  use mpi
  implicit none
contains
  subroutine negative_count(t)
    integer :: t, ierr
    call MPI_Type_contiguous(-1, MPI_REAL, t, ierr) ! warn: invalid-argument
  end subroutine

  subroutine one_based_starts(t)
    integer :: t, ierr
    call MPI_Type_create_subarray(2, [6, 4], [6, 1], [1, 4], MPI_ORDER_FORTRAN, MPI_REAL, t, ierr) ! warn: invalid-argument
  end subroutine

  subroutine array_too_short(t)
    integer :: t, lengths(2), ierr
    lengths = 1
    call MPI_Type_indexed(3, lengths, [0, 2, 4], MPI_REAL, t, ierr) ! warn: invalid-argument
  end subroutine

  subroutine entry_never_set(t)
    integer :: t, lengths(2), ierr
    lengths(1) = 1
    call MPI_Type_indexed(2, lengths, [0, 2], MPI_REAL, t, ierr) ! warn: invalid-argument
  end subroutine

  subroutine legal_edges(t)
    integer :: t(3), ierr
    call MPI_Type_contiguous(0, MPI_REAL, t(1), ierr)
    call MPI_Type_vector(3, 1, -2, MPI_REAL, t(2), ierr)
    call MPI_Type_create_subarray(2, [6, 4], [6, 1], [0, 3], MPI_ORDER_FORTRAN, MPI_REAL, t(3), ierr)
  end subroutine

  subroutine set_out_of_sight(t)
    integer :: t, lengths(20), at(20), ierr
    call plan_blocks(lengths, at)
    call MPI_Type_indexed(2, lengths, at, MPI_REAL, t, ierr)
  end subroutine

  subroutine in_place_on_workers(total)
    real :: total
    integer :: rank, ierr
    call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
    if (rank > 0) call MPI_Reduce(MPI_IN_PLACE, total, 1, MPI_REAL, MPI_SUM, 0, MPI_COMM_WORLD, ierr) ! warn: invalid-argument
  end subroutine

  subroutine in_place_at_the_root(total)
    real :: total, unused
    integer :: rank, ierr
    call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
    if (rank == 0) then
      call MPI_Reduce(MPI_IN_PLACE, total, 1, MPI_REAL, MPI_SUM, 0, MPI_COMM_WORLD, ierr)
    else
      call MPI_Reduce(total, unused, 1, MPI_REAL, MPI_SUM, 0, MPI_COMM_WORLD, ierr)
    end if
  end subroutine
end module invalid_argument
