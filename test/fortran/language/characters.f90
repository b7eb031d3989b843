! RUN: %check --default-only %s
module characters
  use mpi_f08
  implicit none
contains
  subroutine fixed_lengths()
    character(32) :: path
    character(8) :: names(5)
    call MPI_Bcast(path, len_trim(path), MPI_CHARACTER, 0, MPI_COMM_WORLD)
    call MPI_Bcast(names, 40, MPI_CHARACTER, 0, MPI_COMM_WORLD)
    call MPI_Bcast(names(2), 32, MPI_CHARACTER, 0, MPI_COMM_WORLD)
    call MPI_Bcast(path(17:), 16, MPI_CHARACTER, 0, MPI_COMM_WORLD)
    call MPI_Bcast(path, 80, MPI_CHARACTER, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
    call MPI_Bcast(path(17:), 17, MPI_CHARACTER, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine

  subroutine assumed_length(lines)
    character(*) :: lines(:)
    call MPI_Bcast(lines, len(lines) * size(lines), MPI_CHARACTER, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine deferred_length()
    character(:), allocatable :: text
    allocate(character(4) :: text)
    call MPI_Bcast(text, 5, MPI_CHARACTER, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
    text = 'longer than before'
    call MPI_Bcast(text, 18, MPI_CHARACTER, 0, MPI_COMM_WORLD)
  end subroutine
end module characters
