! RUN: %check --default-only %s
module overlap
  use mpi_f08
  implicit none
contains
  subroutine stride_below_length(u, peer)
    real :: u(64)
    integer :: peer
    type(MPI_Datatype) :: t
    call MPI_Type_vector(4, 8, 6, MPI_REAL, t)
    call MPI_Type_commit(t)
    call MPI_Send(u, 1, t, peer, 1, MPI_COMM_WORLD)
    call MPI_Recv(u, 1, t, peer, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE) ! warn: overlap
    call MPI_Type_free(t)
  end subroutine

  subroutine repeated_index(u, fh)
    real :: u(8)
    type(MPI_File) :: fh
    type(MPI_Datatype) :: t
    call MPI_Type_create_indexed_block(3, 1, [0, 4, 4], MPI_REAL, t)
    call MPI_Type_commit(t)
    call MPI_File_write(fh, u, 1, t, MPI_STATUS_IGNORE)
    call MPI_File_read(fh, u, 1, t, MPI_STATUS_IGNORE) ! warn: overlap
    call MPI_Type_free(t)
  end subroutine

  subroutine interleaved_rows(u)
    real :: u(4, 4)
    type(MPI_Datatype) :: row, t
    call MPI_Type_vector(4, 1, 4, MPI_REAL, row)
    call MPI_Type_create_resized(row, 0_MPI_ADDRESS_KIND, 4_MPI_ADDRESS_KIND, t)
    call MPI_Type_commit(t)
    call MPI_Bcast(u, 4, t, 0, MPI_COMM_WORLD)
    call MPI_Type_free(t)
    call MPI_Type_free(row)
  end subroutine
end module overlap
