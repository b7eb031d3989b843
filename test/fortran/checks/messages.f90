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

  subroutine add_first(in, inout, n, datatype)
    integer :: n, datatype
    real(8) :: in(n), inout(n)
    inout(1) = inout(1) + in(1)
  end subroutine

  subroutine length_at_run_time(wide, n)
    integer, intent(in) :: n
    real(8) :: wide(n)
    integer :: op
    call MPI_Op_create(add_first, .true., op, ierr)
    call MPI_Allreduce(MPI_IN_PLACE, wide, 1, MPI_REAL8, op, MPI_COMM_WORLD, ierr)
    ! strict+1: user-operation "ignores its length"
    call MPI_Allreduce(MPI_IN_PLACE, wide, n, MPI_REAL8, op, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine product_kept_in_an_integer(file, rows, columns)
    integer :: file, rows, columns, narrow
    integer(MPI_OFFSET_KIND) :: wide
    narrow = 8_MPI_OFFSET_KIND * rows * columns
    wide = 8_MPI_OFFSET_KIND * rows * columns
    call MPI_File_seek(file, int(narrow, MPI_OFFSET_KIND), MPI_SEEK_SET, ierr) ! strict: count-overflow
    call MPI_File_seek(file, wide, MPI_SEEK_SET, ierr)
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

  subroutine row_along_another_axis(grid, nx, ny, nz, row, other)
    integer, intent(in) :: nx, ny, nz
    integer :: row, other
    real :: grid(nx, ny, nz), face(nx, ny)
    face = grid(:, :, 1)
    call MPI_Type_vector(ny, 1, nx, MPI_REAL, row, ierr)
    call MPI_Type_vector(nz, 1, nx, MPI_REAL, other, ierr)
    call MPI_Type_commit(row, ierr)
    call MPI_Type_commit(other, ierr)
    call MPI_Bcast(face, 1, row, 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(face, 1, other, 0, MPI_COMM_WORLD, ierr) ! strict: buffer-overrun "different axes"
  end subroutine

  subroutine order_of_run_time_lengths(ids, masses, n, rank)
    integer, intent(in) :: n, rank
    integer :: ids(n), at
    real(8) :: masses(n)
    character :: packed(12 * n)
    at = 0
    if (rank == 0) then
      call MPI_Pack(ids, n, MPI_INTEGER, packed, 12 * n, at, MPI_COMM_WORLD, ierr)
      call MPI_Pack(masses, n, MPI_REAL8, packed, 12 * n, at, MPI_COMM_WORLD, ierr)
    end if
    call MPI_Bcast(packed, 12 * n, MPI_PACKED, 0, MPI_COMM_WORLD, ierr)
    at = 0
    call MPI_Unpack(packed, 12 * n, at, masses, n, MPI_REAL8, MPI_COMM_WORLD, ierr) ! warn: packing
    call MPI_Unpack(packed, 12 * n, at, ids, n, MPI_INTEGER, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine window_of_one_rank(narrow, wide)
    integer :: narrow, rank, window
    integer(8) :: wide
    integer(8), save :: counter
    integer(MPI_ADDRESS_KIND) :: bytes, start
    call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
    bytes = 0
    start = 0
    if (rank == 0) bytes = 8
    call MPI_Win_create(counter, bytes, 8, MPI_INFO_NULL, MPI_COMM_WORLD, window, ierr)
    call MPI_Accumulate(wide, 1, MPI_INTEGER8, 0, start, 1, MPI_INTEGER8, MPI_SUM, window, ierr)
    call MPI_Accumulate(narrow, 1, MPI_INTEGER, 0, start, 1, MPI_INTEGER, MPI_SUM, window, ierr) ! warn: window-type
  end subroutine
end module

module operations_f08
  use iso_c_binding
  use mpi_f08
  implicit none
  type, bind(c) :: tally
    integer(c_int) :: hits, misses
  end type
contains
  subroutine add_wide(in, inout, n, datatype)
    type(c_ptr), value :: in, inout
    integer :: n
    type(MPI_Datatype) :: datatype
    real(8), pointer :: a(:), b(:)
    call c_f_pointer(in, a, [n])
    call c_f_pointer(inout, b, [n])
    b = b + a
  end subroutine

  subroutine add_tallies(in, inout, n, datatype)
    type(c_ptr), value :: in, inout
    integer :: n
    type(MPI_Datatype) :: datatype
    type(tally), pointer :: a(:), b(:)
    call c_f_pointer(in, a, [n])
    call c_f_pointer(inout, b, [n])
    b%hits = b%hits + a%hits
    b%misses = b%misses + a%misses
  end subroutine

  subroutine elements(narrow, wide)
    real :: narrow(4)
    real(8) :: wide(4)
    type(MPI_Op) :: op
    call MPI_Op_create(add_wide, .true., op)
    call MPI_Allreduce(MPI_IN_PLACE, wide, 4, MPI_REAL8, op, MPI_COMM_WORLD)
    call MPI_Allreduce(MPI_IN_PLACE, narrow, 4, MPI_REAL, op, MPI_COMM_WORLD) ! warn: user-operation
  end subroutine

  subroutine components_of_whole_arrays(tallies, pair)
    type(tally) :: tallies(4)
    type(MPI_Datatype) :: pair
    type(MPI_Op) :: op
    call MPI_Type_contiguous(2, MPI_INTEGER, pair)
    call MPI_Type_commit(pair)
    call MPI_Op_create(add_tallies, .true., op)
    call MPI_Allreduce(MPI_IN_PLACE, tallies, 4, pair, op, MPI_COMM_WORLD)
    call MPI_Allreduce(MPI_IN_PLACE, tallies, 8, MPI_INTEGER, op, MPI_COMM_WORLD) ! warn: user-operation
  end subroutine
end module
