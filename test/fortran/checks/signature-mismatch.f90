! RUN: %check --default-only %s
module signature_mismatch
  use mpi_f08
  implicit none
contains
  subroutine total_as_receive_count(mine, everyone)
    real :: mine(4), everyone(*)
    call MPI_Gather(mine, 4, MPI_REAL, everyone, 16, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: signature-mismatch
  end subroutine

  subroutine integer_received_as_real(n, x)
    integer :: n, rank
    real :: x
    call MPI_Comm_rank(MPI_COMM_WORLD, rank)
    if (rank == 0) then
      call MPI_Send(n, 1, MPI_INTEGER, 1, 7, MPI_COMM_WORLD)
    else if (rank == 1) then
      call MPI_Recv(x, 1, MPI_REAL, 0, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE) ! warn: signature-mismatch
    end if
  end subroutine

  subroutine count_for_each_rank(mine, everyone)
    real :: mine(4), everyone(*)
    call MPI_Gather(mine, 4, MPI_REAL, everyone, 4, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine shorter_message(u)
    real :: u(8)
    integer :: rank
    call MPI_Comm_rank(MPI_COMM_WORLD, rank)
    if (rank == 0) call MPI_Send(u, 3, MPI_REAL, 1, 8, MPI_COMM_WORLD)
    if (rank == 1) call MPI_Recv(u, 8, MPI_REAL, 0, 8, MPI_COMM_WORLD, MPI_STATUS_IGNORE)
  end subroutine

  subroutine own_entry(mine, everyone, counts, starts, root, comm)
    real :: mine(:), everyone(:)
    integer :: counts(:), starts(:), root, rank
    type(MPI_Comm) :: comm
    call MPI_Comm_rank(comm, rank)
    call MPI_Gatherv(mine, counts(rank + 1), MPI_REAL, everyone, counts, starts, MPI_REAL, root, comm)
    ! warn+1: signature-mismatch
    call MPI_Gatherv(mine, counts(rank + 1) + 1, MPI_REAL, everyone, counts, starts, MPI_REAL, root, comm)
  end subroutine
end module signature_mismatch
