! RUN: %check --default-only %s
module written_counts
  use mpi
  implicit none
  type mailbox
    real(8), allocatable :: values(:, :)
  end type
contains
  subroutine exchange(gives, takes, outbox, inbox, ranks, requests)
    integer :: ranks, gives(ranks), takes(ranks), requests(2 * ranks), p, n, ierr
    type(mailbox) :: outbox(ranks), inbox(ranks)
    call MPI_Alltoall(gives, 1, MPI_INTEGER, takes, 1, MPI_INTEGER, MPI_COMM_WORLD, ierr)
    do p = 1, ranks
      n = takes(p)
      call MPI_Irecv(inbox(p)%values, 3 * n, MPI_REAL8, p - 1, 1, MPI_COMM_WORLD, requests(p), ierr) ! warn: signature-mismatch
      call MPI_Irecv(inbox(p)%values, 3 * n + 1, MPI_REAL8, p - 1, 2, MPI_COMM_WORLD, requests(ranks + p), ierr)
    end do
    do p = 1, ranks
      n = gives(p)
      call MPI_Send(outbox(p)%values, 3 * n + 1, MPI_REAL8, p - 1, 1, MPI_COMM_WORLD, ierr)
      call MPI_Send(outbox(p)%values, 3 * n + 1, MPI_REAL8, p - 1, 2, MPI_COMM_WORLD, ierr)
    end do
  end subroutine

  subroutine post(takes, inbox, ranks, requests)
    integer :: ranks, takes(ranks), requests(ranks), p, n, ierr
    type(mailbox) :: inbox(ranks)
    do p = 1, ranks
      n = takes(p)
      if (n > 0) allocate(inbox(p)%values(n, 2))
    end do
    do p = 1, ranks
      n = takes(p)
      if (n == 0) cycle
      call MPI_Irecv(inbox(p)%values, 2 * n, MPI_REAL8, p - 1, 3, MPI_COMM_WORLD, requests(p), ierr)
      call MPI_Irecv(inbox(p)%values, 2 * n + 1, MPI_REAL8, p - 1, 4, MPI_COMM_WORLD, requests(p), ierr) ! warn: buffer-overrun
    end do
  end subroutine

  subroutine restarted(n, peer)
    integer :: n, peer, request, ierr
    real, allocatable, asynchronous :: halo(:)
    allocate(halo(n))
    call MPI_Send_init(halo, n, MPI_REAL, peer, 5, MPI_COMM_WORLD, request, ierr) ! warn: pending-buffer "is started"
    deallocate(halo)
    allocate(halo(2 * n))
    call MPI_Start(request, ierr)
    call MPI_Wait(request, MPI_STATUS_IGNORE, ierr)
  end subroutine
end module
