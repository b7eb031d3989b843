! RUN: %check --default-only %s
module length_lowered_by_a_callee
  use mpi_f08
  implicit none
  integer :: with_halo, inner
  real, allocatable :: cells(:), faces(:)
contains
  subroutine set_up(n)
    integer :: n
    with_halo = n + 2
    inner = n
    allocate (cells(with_halo), faces(inner))
  end subroutine

  subroutine drop_halo(n)
    integer :: n
    n = n - 2
  end subroutine

  subroutine finish_set_up()
    call drop_halo(with_halo)
  end subroutine

  subroutine share()
    call MPI_Bcast(cells, with_halo + 2, MPI_REAL, 0, MPI_COMM_WORLD)
    call MPI_Bcast(faces, inner + 2, MPI_REAL, 0, MPI_COMM_WORLD) ! warn: buffer-overrun
  end subroutine
end module
