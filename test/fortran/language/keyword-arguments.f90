! RUN: %check --default-only %s
! An output is written wherever its keyword puts it.
subroutine outputs_first(x)
  use mpi_f08
  implicit none
  real(8) :: x
  integer :: sides(3), bytes
  type(MPI_Datatype) :: corner
  sides = 0
  call MPI_Dims_create(dims=sides, ndims=3, nnodes=8)
  call MPI_Type_create_subarray(3, sides, [1, 1, 1], [0, 0, 0], MPI_ORDER_FORTRAN, MPI_REAL8, corner)
  call MPI_Type_free(datatype=corner)
  bytes = 100
  call MPI_Sizeof(size=bytes, x=x)
  call MPI_Bcast(x, bytes, MPI_BYTE, 0, MPI_COMM_WORLD)
end subroutine

subroutine receive_side_first(ring, mine, theirs, ids)
  use mpi_f08
  implicit none
  type(MPI_Comm) :: ring
  real :: mine(2), theirs(2)
  integer(8) :: ids(2)
  call MPI_Neighbor_alltoall(recvbuf=theirs, recvtype=MPI_REAL, recvcount=1, comm=ring, &
                             sendcount=1, sendbuf=mine, sendtype=MPI_REAL)
  ! warn+1: buffer-type "'ids'"
  call MPI_Neighbor_alltoall(recvbuf=ids, recvtype=MPI_REAL, recvcount=1, comm=ring, &
                             sendcount=1, sendbuf=mine, sendtype=MPI_REAL)
end subroutine

subroutine topologies_windows_and_files()
  use mpi_f08
  implicit none
  integer, asynchronous :: strip(6)
  integer :: me, place(1)
  type(MPI_Comm) :: ring
  type(MPI_Datatype) :: part
  type(MPI_Win) :: shown
  type(MPI_File) :: out
  call MPI_Cart_create(comm_cart=ring, dims=[3], periods=[.true.], ndims=1, reorder=.true., comm_old=MPI_COMM_WORLD)
  call MPI_Comm_rank(rank=me, comm=ring)
  call MPI_Cart_coords(coords=place, comm=ring, maxdims=1, rank=me)
  call MPI_Type_create_subarray(newtype=part, array_of_subsizes=[6], array_of_sizes=[18], ndims=1, &
                                array_of_starts=6 * place, oldtype=MPI_INTEGER, order=MPI_ORDER_FORTRAN)
  call MPI_Type_commit(datatype=part)
  call MPI_Win_create(win=shown, base=strip, disp_unit=4, size=24_MPI_ADDRESS_KIND, comm=ring, info=MPI_INFO_NULL)
  call MPI_Win_free(win=shown)
  call MPI_File_open(fh=out, filename='strips', comm=ring, info=MPI_INFO_NULL, amode=MPI_MODE_RDWR)
  call MPI_File_set_view(filetype=part, fh=out, datarep='native', etype=MPI_INTEGER, info=MPI_INFO_NULL, &
                         disp=0_MPI_OFFSET_KIND)
  call MPI_File_read(count=6, buf=strip, fh=out, status=MPI_STATUS_IGNORE, datatype=MPI_INTEGER)
  call MPI_File_read(count=7, buf=strip, fh=out, status=MPI_STATUS_IGNORE, datatype=MPI_INTEGER) ! warn: buffer-overrun
  call MPI_File_close(fh=out)
  call MPI_Type_free(datatype=part)
end subroutine
