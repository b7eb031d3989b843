! RUN: %check --default-only %s
module slices_and_mirrors
  use mpi
  implicit none
contains
  subroutine collect(values, counts, peers, requests)
    integer :: peers, counts(peers), requests(peers), p, next, ierr
    real(8) :: values(*)
    next = 1
    do p = 1, peers
      call MPI_Irecv(values(next), counts(p) + 1, MPI_REAL8, p - 1, 1, MPI_COMM_WORLD, requests(p), ierr) ! warn: overlap
      next = next + counts(p)
    end do
  end subroutine

  subroutine collect_evenly(values, n, peers, requests)
    integer :: n, peers, requests(peers), p, ierr
    real(8) :: values(*)
    do p = 1, peers
      call MPI_Irecv(values((p - 1) * n + 1), n + 1, MPI_REAL8, p - 1, 2, MPI_COMM_WORLD, requests(p), ierr) ! warn: overlap
    end do
  end subroutine

  subroutine collect_ranges(values, first, peers, requests)
    integer :: peers, first(peers + 1), requests(peers), p, last, ierr
    real(8) :: values(*)
    do p = 1, peers
      last = first(p + 1) - 1
      call MPI_Irecv(values(first(p)), last - first(p) + 1, MPI_REAL8, p - 1, 3, MPI_COMM_WORLD, requests(p), ierr)
    end do
  end subroutine

  subroutine shift(give, take, nsend, nrecv, left, right)
    integer :: give(*), take(*), nsend, nrecv, left, right, ierr
    ! warn+1: signature-mismatch
    call MPI_Sendrecv(give, nsend + 1, MPI_INTEGER, right, 4, take, NRECV, MPI_INTEGER, left, 4, &
                      MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierr)
    call MPI_Sendrecv(give, nsend + 1, MPI_INTEGER, right, 5, take, nrecv + 1, MPI_INTEGER, left, 5, &
                      MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierr)
  end subroutine
end module
