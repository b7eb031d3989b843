! RUN: %check %s
module messages
  use mpi
  implicit none
  integer :: ierr
contains
  subroutine add(in, inout, n, datatype)
    integer :: n, datatype
    real(8) :: in(n), inout(n)
    inout = inout + in
  end subroutine

  subroutine operations(narrow, wide)
    real :: narrow(4)
    real(8) :: wide(4)
    integer :: op
    call MPI_Op_create(add, .true., op, ierr)
    call MPI_Allreduce(MPI_IN_PLACE, wide, 4, MPI_REAL8, op, MPI_COMM_WORLD, ierr)
    call MPI_Allreduce(MPI_IN_PLACE, narrow, 4, MPI_REAL, op, MPI_COMM_WORLD, ierr) ! warn: user-operation
  end subroutine

  subroutine packing(step, box)
    integer :: step, at
    real(8) :: box(3)
    character :: packed(28)
    at = 0
    call MPI_Pack(step, 1, MPI_INTEGER, packed, 28, at, MPI_COMM_WORLD, ierr)
    call MPI_Pack(box, 3, MPI_REAL8, packed, 28, at, MPI_COMM_WORLD, ierr)
    call MPI_Pack(step, 1, MPI_INTEGER, packed, 28, at, MPI_COMM_WORLD, ierr) ! warn: packing
  end subroutine

  subroutine windows(rows, columns, value)
    integer, intent(in) :: rows, columns
    real(8) :: value
    real, save :: cells(8)
    integer :: window
    integer(MPI_ADDRESS_KIND) :: bytes, start
    bytes = 32
    start = 0
    call MPI_Win_create(cells, bytes, 4, MPI_INFO_NULL, MPI_COMM_WORLD, window, ierr)
    call MPI_Put(cells, 2, MPI_REAL, 0, start, 2, MPI_REAL, window, ierr)
    call MPI_Put(value, 1, MPI_REAL8, 0, start, 1, MPI_REAL8, window, ierr) ! warn: window-type
    bytes = 4 * rows * columns
    call MPI_Win_create(cells, bytes, 4, MPI_INFO_NULL, MPI_COMM_WORLD, window, ierr) ! strict: count-overflow
  end subroutine

  subroutine strings()
    character(80) :: title
    title = ''
    call MPI_Bcast(title, 40, MPI_CHARACTER, 0, MPI_COMM_WORLD, ierr) ! strict: byte-count "only 40"
    call MPI_Bcast(title(1:40), 40, MPI_CHARACTER, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(title, 80, MPI_CHARACTER, 0, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine axes(grid, nx, ny, nz, used)
    integer, intent(in) :: nx, ny, nz, used
    real :: grid(nx, ny, nz), face(nx, ny)
    face = grid(:, :, 1)
    call MPI_Bcast(face, nx * nz, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! strict: buffer-overrun "different axes"
    call MPI_Bcast(face, nx * used, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine handed_on(cells)
    integer :: cells(4), row
    external :: store
    call MPI_Type_contiguous(4, MPI_INT, row, ierr) ! strict: foreign-type
    call MPI_Type_commit(row, ierr)
    call store(cells, row)
  end subroutine
end module
