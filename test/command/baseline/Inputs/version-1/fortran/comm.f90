subroutine comm_bcast(data, count, datatype)
  use mpi
  implicit none
  type(*) :: data(*)
  integer :: count, datatype, ierr
  call MPI_Bcast(data, count, datatype, 0, MPI_COMM_WORLD, ierr)
end subroutine

module comm
  use mpi
  implicit none
contains
  subroutine bcast_reals(data, count, datatype)
    real(8) :: data(*)
    integer :: count, datatype, ierr
    call MPI_Bcast(data, count, datatype, 0, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine bcast_point(point, datatype)
    real(8) :: point(3)
    integer :: datatype
    call bcast_reals(point, 3, datatype)
  end subroutine

  subroutine bcast_ids(ids, count)
    integer(8) :: ids(*)
    integer :: count, ierr
    call MPI_Bcast(ids, count, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
  end subroutine
end module
