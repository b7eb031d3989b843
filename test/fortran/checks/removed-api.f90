! RUN: %check --default-only %s
module removed_api
  implicit none
  include 'mpif.h'
contains
  subroutine old_constructors(t)
    integer :: t(3), ierr
    call MPI_Type_hvector(4, 1, 16, MPI_REAL, t(1), ierr) ! warn: removed-api
    call MPI_Type_hindexed(2, [1, 1], [0, 8], MPI_REAL, t(2), ierr) ! warn: removed-api
    call MPI_Type_struct(2, [1, 1], [0, 4], [MPI_REAL, MPI_INTEGER], t(3), ierr) ! warn: removed-api
  end subroutine

  subroutine old_queries(t, bounds)
    integer :: t, bounds(3), ierr
    call MPI_TYPE_LB(t, bounds(1), ierr) ! warn: removed-api
    call mpi_type_ub(t, bounds(2), ierr) ! warn: removed-api
    call MPI_Type_extent(t, bounds(3), ierr) ! warn: removed-api
  end subroutine

  subroutine never_runs(u, at)
    real :: u(4)
    integer :: at, ierr
    if (.false.) call MPI_Address(u, at, ierr) ! warn: removed-api
  end subroutine

  subroutine marker(t)
    integer :: t, types(2), ierr
    integer(MPI_ADDRESS_KIND) :: at(2)
    at = [0, 16]
    types(1) = MPI_REAL
    types(2) = MPI_UB ! warn: removed-api
    call MPI_Type_create_struct(2, [1, 1], at, types, t, ierr)
  end subroutine

  subroutine still_standard(t, bytes)
    integer :: t, bytes, ierr
    call MPI_Type_indexed(2, [1, 1], [0, 2], MPI_REAL, t, ierr)
    call MPI_Type_size(t, bytes, ierr)
  end subroutine

  subroutine only_mentioned()
    print *, 'MPI_Type_struct with MPI_UB', MPI_TAG_UB
  end subroutine
end module removed_api

! An old name that the project defines itself is left alone.
module own_shim
  implicit none
contains
  subroutine MPI_Type_extent(width, extent)
    integer :: width, extent
    extent = width
  end subroutine

  subroutine uses_shim(extent)
    integer :: extent
    call MPI_Type_extent(4, extent)
  end subroutine
end module own_shim
