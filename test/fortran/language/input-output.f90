! RUN: %check --default-only %s
module input_output
  use mpi_f08
  implicit none
contains
  subroutine read_replaces_the_count(line)
    character(*) :: line
    real :: u(4)
    integer :: n
    n = -1
    read (line, *) n
    call MPI_Bcast(u, n, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine namelist_replaces_the_count()
    real :: u(4)
    integer :: n
    namelist /run/ n
    n = -1
    read (10, nml=run)
    call MPI_Bcast(u, n, MPI_REAL, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine read_sets_arrays(t)
    type(MPI_Datatype) :: t
    integer :: lengths(3), at(3), i
    read (10, *, end=90) lengths, (at(i), i = 1, 3)
    call MPI_Type_indexed(3, lengths, at, MPI_REAL, t)
90  return
  end subroutine

  subroutine inquire_sets_the_count()
    real :: u(4)
    integer :: bytes
    bytes = -1
    inquire (iolength=bytes) u
    call MPI_Bcast(u, bytes, MPI_BYTE, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine write_changes_nothing()
    real :: u(4)
    integer :: n
    n = 5
    write (*, *) n
    call MPI_Bcast(u, n, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine
end module input_output
