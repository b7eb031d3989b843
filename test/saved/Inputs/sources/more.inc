  ! NOTE
  call MPI_Bcast(cells, 1, MPI_INTEGER, 0, MPI_COMM_WORLD, ierr)
