! RUN: %check --default-only %s
! Neither a main program nor a BLOCK DATA needs a name.
block data
  common /sizes/ n
  data n /4/
end

use mpi
common /sizes/ n
real(8), save :: cells(4)
call MPI_Bcast(n, 1, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
call MPI_Bcast(cells, 4, MPI_REAL, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
call share
contains
  subroutine share
    integer, save :: calls
    call MPI_Bcast(calls, 2, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr) ! warn: buffer-overrun
  end subroutine
end
