! RUN: %check %s
subroutine one_byte_more(starts, n)
  use mpi_f08
  integer :: starts(*), n, each
  each = storage_size(n) / 8
  call MPI_Bcast(starts, (n + 1) * each, MPI_BYTE, 0, MPI_COMM_WORLD)
  call MPI_Bcast(starts, n * each + 1, MPI_BYTE, 0, MPI_COMM_WORLD) ! strict: byte-count "one byte more"
end subroutine

subroutine share_bytes(data, bytes)
  use mpi
  real(8) :: data(*)
  integer :: bytes, error
  call MPI_Bcast(data, bytes + 1, MPI_BYTE, 0, MPI_COMM_WORLD, error) ! warn: byte-count "one byte more"
end subroutine

subroutine wrapper_adds_a_byte(values, n)
  real(8) :: values(*)
  integer :: n
  call share_bytes(values, 8 * n)
end subroutine
