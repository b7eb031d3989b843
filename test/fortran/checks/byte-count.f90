! RUN: %check %s
subroutine one_byte_more(starts, n)
  use mpi_f08
  integer :: starts(*), n, each
  each = storage_size(n) / 8
  call MPI_Bcast(starts, (n + 1) * each, MPI_BYTE, 0, MPI_COMM_WORLD)
  call MPI_Bcast(starts, n * each + 1, MPI_BYTE, 0, MPI_COMM_WORLD) ! strict: byte-count "one byte more"
end subroutine
