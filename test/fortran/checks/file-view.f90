! RUN: %check --default-only %s
module file_view
  use mpi_f08
  implicit none
  integer(MPI_OFFSET_KIND), parameter :: start = 0
contains
  subroutine decreasing(fh)
    type(MPI_File) :: fh
    type(MPI_Datatype) :: t
    call MPI_Type_create_indexed_block(3, 1, [12, 3, 7], MPI_REAL, t)
    call MPI_Type_commit(t)
    call MPI_File_set_view(fh, start, MPI_REAL, t, 'native', MPI_INFO_NULL) ! warn: file-view
    call MPI_Type_free(t)
  end subroutine

  subroutine not_made_of_etypes(fh)
    type(MPI_File) :: fh
    call MPI_File_set_view(fh, start, MPI_DOUBLE_PRECISION, MPI_INTEGER, 'native', MPI_INFO_NULL) ! warn: file-view
  end subroutine

  subroutine tile(fh)
    type(MPI_File) :: fh
    type(MPI_Datatype) :: t
    call MPI_Type_create_subarray(2, [8, 8], [4, 4], [4, 0], MPI_ORDER_FORTRAN, MPI_REAL, t)
    call MPI_Type_commit(t)
    call MPI_File_set_view(fh, start, MPI_REAL, t, 'native', MPI_INFO_NULL)
    call MPI_Type_free(t)
  end subroutine

  subroutine bytes_match_anything(fh, u)
    type(MPI_File) :: fh
    real :: u(3)
    call MPI_File_set_view(fh, start, MPI_BYTE, MPI_BYTE, 'native', MPI_INFO_NULL)
    call MPI_File_write_all(fh, u, 3, MPI_REAL, MPI_STATUS_IGNORE)
  end subroutine
end module file_view
