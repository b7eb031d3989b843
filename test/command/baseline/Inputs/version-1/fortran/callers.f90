subroutine share_fields(heat, flux, origin)
  use comm
  implicit none
  real(8) :: heat(8), flux(8), origin(3)
  call bcast_reals(heat, 8, MPI_REAL)
  call bcast_reals(flux, 8, MPI_REAL)
  call bcast_reals(flux, 8, MPI_REAL)
  call bcast_reals(flux, 8, MPI_DOUBLE_PRECISION)
  call bcast_point(origin, MPI_REAL)
end subroutine

subroutine share_too_many
  use comm
  implicit none
  real(8) :: corners(4), edges(6)
  call bcast_reals(corners, 8, MPI_DOUBLE_PRECISION)
  call bcast_reals(edges, 12, MPI_DOUBLE_PRECISION)
end subroutine

subroutine share_ids(own, ghosts)
  use comm
  implicit none
  integer(8) :: own(4), ghosts(4)
  call bcast_ids(own, 4)
  call bcast_ids(ghosts, 4)
end subroutine

subroutine share_untyped(cells, faces, areas)
  use mpi
  implicit none
  integer(8) :: cells(2), faces(2)
  real(8) :: areas(2)
  call comm_bcast(cells, 2, MPI_INTEGER)
  call comm_bcast(faces, 2, MPI_INTEGER)
  call comm_bcast(areas, 2, MPI_REAL)
end subroutine
