! RUN: %check --default-only %s
module buffer_type
  use mpi_f08
  implicit none
contains
  subroutine single_as_double(x)
    real :: x
    call MPI_Bcast(x, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD) ! warn: buffer-type
  end subroutine

  subroutine wide_integer(cells)
    integer(8) :: cells
    call MPI_Allreduce(MPI_IN_PLACE, cells, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD) ! warn: buffer-type
  end subroutine

  subroutine logical_as_integer(done)
    logical :: done
    call MPI_Bcast(done, 1, MPI_INTEGER, 0, MPI_COMM_WORLD) ! warn: buffer-type
  end subroutine

  subroutine through_a_vector(mask)
    integer :: mask(8, 8)
    type(MPI_Datatype) :: row
    call MPI_Type_vector(8, 1, 8, MPI_REAL, row)
    call MPI_Type_commit(row)
    call MPI_Bcast(mask, 1, row, 0, MPI_COMM_WORLD) ! warn: buffer-type
    call MPI_Type_free(row)
  end subroutine

  subroutine complex_as_pairs(z)
    complex(8) :: z(10)
    call MPI_Bcast(z, 20, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine other_names(x, n)
    double precision :: x
    integer :: n
    call MPI_Bcast(x, 1, MPI_REAL8, 0, MPI_COMM_WORLD)
    call MPI_Bcast(n, 1, MPI_INTEGER4, 0, MPI_COMM_WORLD)
    call MPI_Bcast(x, 8, MPI_BYTE, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine unknown_datatype(x, datatype)
    real :: x(4)
    type(MPI_Datatype) :: datatype
    call MPI_Bcast(x, 1, datatype, 0, MPI_COMM_WORLD)
  end subroutine

  ! That the word ends with the block is chance.
  subroutine word_on_the_end_of_a_block()
    real :: mass, radius, age
    common /star/ mass, radius, age
    call MPI_Bcast(radius, 1, MPI_INTEGER8, 0, MPI_COMM_WORLD) ! warn: buffer-type
  end subroutine

  subroutine whole_or_in_part(flags, n, most)
    integer :: n, most
    logical :: flags(n)
    if (n <= most) then
      call MPI_Bcast(flags, n, MPI_LOGICAL, 0, MPI_COMM_WORLD)
    else
      call MPI_Bcast(flags, most, MPI_REAL8, 0, MPI_COMM_WORLD) ! warn: buffer-type
    end if
  end subroutine

  subroutine in_chunks(flags, n, most)
    integer :: n, most, first, rest
    logical :: flags(*)
    if (n <= most) then
      call MPI_Bcast(flags, n, MPI_LOGICAL, 0, MPI_COMM_WORLD)
    else
      do first = 1, n - most + 1, most
        call MPI_Bcast(flags(first), most, MPI_LOGICAL, 0, MPI_COMM_WORLD)
      end do
      rest = mod(n, most)
      if (rest > 0) call MPI_Bcast(flags(first), rest, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-type
    end if
  end subroutine

  subroutine by_kind_of_message(packed, work, kind, at, first, second)
    integer :: packed(*), kind, at, first, second
    real :: work(*)
    if (kind == 1) then
      call MPI_Unpack(packed, 64, at, work(first), 1, MPI_REAL, MPI_COMM_WORLD)
    else
      call MPI_Unpack(packed, 64, at, work(second), 1, MPI_INTEGER8, MPI_COMM_WORLD) ! warn: buffer-type
    end if
  end subroutine

  ! The dummy's type is a stand-in, and a tag tells the real one.
  subroutine by_tag(words, i, tag)
    integer :: words(*), i, tag
    if (tag == 1) then
      call MPI_Bcast(words(i), 1, MPI_INTEGER, 0, MPI_COMM_WORLD)
    else
      call MPI_Bcast(words(2 * i - 1), 1, MPI_REAL8, 0, MPI_COMM_WORLD)
    end if
  end subroutine

  subroutine by_letter(words, n, letter)
    integer :: words(*), n
    character :: letter
    select case (letter)
    case ('I', 'i')
      call MPI_Bcast(words, n, MPI_INTEGER, 0, MPI_COMM_WORLD)
    case ('R', 'r')
      call MPI_Bcast(words, n, MPI_REAL, 0, MPI_COMM_WORLD)
    case default
      call MPI_Bcast(words, n, MPI_REAL8, 0, MPI_COMM_WORLD)
    end select
  end subroutine
end module buffer_type

subroutine strings_and_storage(n)
  use mpi
  implicit none
  integer :: n, ierr
  character(len=80) :: names(4)
  character :: storage(320)
  call MPI_Bcast(names, n, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
  call MPI_Bcast(names, n, MPI_CHARACTER, 0, MPI_COMM_WORLD, ierr)
  call MPI_Bcast(storage, n, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
end subroutine
