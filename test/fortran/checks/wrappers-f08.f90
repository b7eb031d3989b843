! RUN: %check --default-only %s
! Wrappers over mpi_f08: buffers of any type, handles, operations and sides.
module collectives
  use mpi_f08
  implicit none
contains
  subroutine spread_any(data, count, datatype)
    type(*) :: data(*)
    integer :: count
    type(MPI_Datatype) :: datatype
    call MPI_Bcast(data, count, datatype, 0, MPI_COMM_WORLD) ! note: "spread_any' calls MPI_Bcast here"
  end subroutine

  subroutine combine(data, datatype, op)
    type(*) :: data(*)
    type(MPI_Datatype) :: datatype
    type(MPI_Op) :: op
    call MPI_Allreduce(MPI_IN_PLACE, data, 1, datatype, op, MPI_COMM_WORLD) ! note: "calls MPI_Allreduce here"
  end subroutine

  subroutine collect(part, part_type, whole, whole_type)
    type(*) :: part(*), whole(*)
    type(MPI_Datatype) :: part_type, whole_type
    call MPI_Allgather(part, 1, part_type, whole, 1, whole_type, MPI_COMM_WORLD)
  end subroutine

  subroutine make_run(count, element, made)
    integer :: count
    type(MPI_Datatype) :: element, made
    call MPI_Type_contiguous(count, element, made)
  end subroutine
end module

subroutine predefined(ids, flags)
  use collectives
  integer(8) :: ids(4)
  logical :: flags(4)
  call spread_any(ids, 4, MPI_INTEGER) ! warn: buffer-type "'ids' holds 'integer(8)'"
  call spread_any(flags, 4, MPI_REAL) ! warn: buffer-type "'flags' holds 'logical'"
  call spread_any(ids, 4, MPI_INTEGER8)
  call spread_any(flags, 4, MPI_LOGICAL)
end subroutine

subroutine each_use(top, bottom, labels)
  use collectives
  real(8) :: top(4), bottom(4)
  integer :: labels(4)
  type(MPI_Datatype) :: line
  call MPI_Type_contiguous(4, MPI_INTEGER, line) ! note: "built here"
  call MPI_Type_commit(line)
  call spread_any(top, 1, line) ! warn: buffer-type "'top' holds"
  call spread_any(bottom, 1, line) ! warn: buffer-type "'bottom' holds"
  call spread_any(labels, 1, line)
  call MPI_Type_free(line)
end subroutine

subroutine both_sides(mine, all)
  use collectives
  integer(8) :: mine(1), all(*)
  ! warn+2: buffer-type "'mine' holds"
  ! warn+1: buffer-type "'all' holds"
  call collect(mine, MPI_INTEGER, all, MPI_INTEGER)
  call collect(mine, MPI_INTEGER8, all, MPI_INTEGER8)
end subroutine

subroutine operations(heat)
  use collectives
  real :: heat(1)
  call combine(heat, MPI_REAL, MPI_BAND) ! warn: reduction-op
  call combine(heat, MPI_REAL, MPI_MAX)
end subroutine

subroutine not_committed(heat)
  use collectives
  real :: heat(3)
  type(MPI_Datatype) :: triple
  call make_run(3, MPI_REAL, triple)
  call spread_any(heat, 1, triple) ! warn: uncommitted "'triple'"
  call MPI_Type_free(triple)
end subroutine

subroutine used_after_its_free(heat)
  use collectives
  real :: heat(3)
  type(MPI_Datatype) :: triple
  call make_run(3, MPI_REAL, triple)
  call MPI_Type_commit(triple)
  call MPI_Type_free(triple)
  call spread_any(heat, 1, triple) ! warn: invalid-handle "'triple'"
end subroutine

subroutine lost(heat)
  use collectives
  real :: heat(3)
  type(MPI_Datatype) :: triple
  call make_run(3, MPI_REAL, triple) ! warn: leak
  call MPI_Type_commit(triple)
  call spread_any(heat, 1, triple)
end subroutine
