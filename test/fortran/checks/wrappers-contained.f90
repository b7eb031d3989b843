! RUN: %check --default-only %s
! A contained procedure may take its buffer from its caller or from its host.
subroutine advance(time, heat)
  use mpi
  implicit none
  real(8) :: time, heat(4)
  integer(8) :: step
  integer :: ierr
  call spread_reals(heat, MPI_REAL) ! warn: buffer-type "'heat' holds 'real(8)'"
  call spread_reals(heat, MPI_DOUBLE_PRECISION)
  call spread_time(MPI_REAL) ! warn: buffer-type "holds 'real(8)'"
  call spread_time(MPI_DOUBLE_PRECISION)
  call spread_step
  call spread_step
contains
  subroutine spread_reals(data, datatype)
    real(8) :: data(4)
    integer :: datatype
    call MPI_Bcast(data, 4, datatype, 0, MPI_COMM_WORLD, ierr) ! note: "spread_reals' calls MPI_Bcast here"
  end subroutine

  subroutine spread_time(datatype)
    integer :: datatype
    call MPI_Bcast(time, 1, datatype, 0, MPI_COMM_WORLD, ierr) ! note: "spread_time' calls MPI_Bcast here"
  end subroutine

  subroutine spread_step
    call MPI_Bcast(step, 1, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type "'step' holds"
  end subroutine
end subroutine
