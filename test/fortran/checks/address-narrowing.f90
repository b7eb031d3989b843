! RUN: %check --default-only %s
! mpif.h has no interfaces, so the compiler accepts any kind.
module address_narrowing
  implicit none
  include 'mpif.h'
  integer, parameter :: ak = MPI_ADDRESS_KIND, ok = MPI_OFFSET_KIND
contains
  subroutine narrow_results(u, t, fh)
    real :: u(4)
    integer :: t, fh, a, b, c, d, e, f, g, h, i, ierr
    integer(ak) :: wide
    call MPI_Get_address(u, a, ierr) ! warn: address-narrowing
    call MPI_Type_get_extent(t, b, wide, ierr) ! warn: address-narrowing
    call MPI_Type_get_extent(t, wide, c, ierr) ! warn: address-narrowing
    call MPI_Type_get_true_extent(t, wide, d, ierr) ! warn: address-narrowing
    call MPI_File_get_type_extent(fh, t, e, ierr) ! warn: address-narrowing
    call MPI_Pack_external_size('external32', 4, MPI_REAL, f, ierr) ! warn: address-narrowing
    call MPI_Type_size_x(t, g, ierr) ! warn: address-narrowing
    call MPI_File_get_size(fh, h, ierr) ! warn: address-narrowing
    call MPI_Alloc_mem(64_ak, MPI_INFO_NULL, i, ierr) ! warn: address-narrowing
  end subroutine

  subroutine narrow_contents(t)
    integer :: t, numbers(8), addresses(8), types(8), ierr
    call MPI_Type_get_contents(t, 8, 8, 8, numbers, addresses, types, ierr) ! warn: address-narrowing
  end subroutine

  subroutine narrow_constructors(t)
    integer :: t(6), at(2), blocks(2), members(2), ierr
    at = [0, 16]
    blocks = at
    members = at
    call MPI_Type_create_hvector(4, 1, 16, MPI_REAL, t(1), ierr) ! warn: address-narrowing
    call MPI_Type_create_hindexed(2, [1, 1], at, MPI_REAL, t(2), ierr) ! warn: address-narrowing
    call MPI_Type_create_hindexed_block(2, 1, blocks, MPI_REAL, t(3), ierr) ! warn: address-narrowing
    call MPI_Type_create_struct(2, [1, 1], members, [MPI_REAL, MPI_REAL], t(4), ierr) ! warn: address-narrowing
    call MPI_Type_create_resized(MPI_REAL, 0, 16_ak, t(5), ierr) ! warn: address-narrowing
    call MPI_Type_create_resized(MPI_REAL, 0_ak, 16, t(6), ierr) ! warn: address-narrowing
  end subroutine

  subroutine narrow_windows(u, win, made)
    real :: u(4)
    integer :: win, made(2), ierr
    integer(ak) :: base
    call MPI_Win_create(u, 16, 4, MPI_INFO_NULL, MPI_COMM_WORLD, made(1), ierr) ! warn: address-narrowing
    call MPI_Win_allocate(16, 4, MPI_INFO_NULL, MPI_COMM_WORLD, base, made(2), ierr) ! warn: address-narrowing
    call MPI_Win_attach(win, u, 16, ierr) ! warn: address-narrowing
    call MPI_Alloc_mem(64, MPI_INFO_NULL, base, ierr) ! warn: address-narrowing
    call MPI_Put(u, 4, MPI_REAL, 1, 0, 4, MPI_REAL, win, ierr) ! warn: address-narrowing
    call MPI_Get(u, 4, MPI_REAL, 1, 0, 4, MPI_REAL, win, ierr) ! warn: address-narrowing
    call MPI_Accumulate(u, 4, MPI_REAL, 1, 0, 4, MPI_REAL, MPI_SUM, win, ierr) ! warn: address-narrowing
  end subroutine

  subroutine narrow_offsets(u, fh)
    real :: u(4)
    integer :: fh, ierr
    call MPI_File_set_view(fh, 0, MPI_REAL, MPI_REAL, 'native', MPI_INFO_NULL, ierr) ! warn: address-narrowing
    call MPI_File_write_at(fh, 4, u, 4, MPI_REAL, MPI_STATUS_IGNORE, ierr) ! warn: address-narrowing
    call MPI_File_read_at_all(fh, 4, u, 4, MPI_REAL, MPI_STATUS_IGNORE, ierr) ! warn: address-narrowing
    call MPI_File_seek(fh, 0, MPI_SEEK_SET, ierr) ! warn: address-narrowing
  end subroutine

  subroutine narrow_position(u, packed)
    real :: u(4)
    character :: packed(64)
    integer :: position, ierr
    position = 0
    call MPI_Pack_external('external32', u, 4, MPI_REAL, packed, 64_ak, position, ierr) ! warn: address-narrowing
  end subroutine

  subroutine narrow_neighbours(u, v, counts, at, types, comm)
    real :: u(*), v(*)
    integer :: counts(*), at(*), types(*), comm, ierr
    integer(ak) :: wide(2)
    wide = [0, 4]
    call MPI_Neighbor_alltoallw(u, counts, at, types, v, counts, wide, types, comm, ierr) ! warn: address-narrowing
  end subroutine

  subroutine narrowed_on_the_way(u, t)
    real :: u(4)
    integer :: t, kept, ierr
    integer(ak) :: at(1)
    call MPI_Get_address(u, at(1), ierr)
    kept = int(at(1))
    at(1) = kept
    call MPI_Type_create_hindexed_block(1, 4, at, MPI_REAL, t, ierr) ! warn: address-narrowing
  end subroutine

  ! The other direction: MPI reads each wide value as two INTEGERs.
  subroutine wide_for_default(u, v, counts, narrow, types, t)
    real :: u(*), v(*)
    integer :: counts(*), narrow(*), types(*), t, ierr
    integer(ak) :: at(2)
    at = [0, 4]
    call MPI_Type_indexed(2, [1, 1], [0_ak, 4_ak], MPI_REAL, t, ierr) ! warn: address-narrowing
    call MPI_Alltoallw(u, counts, at, types, v, counts, narrow, types, MPI_COMM_WORLD, ierr) ! warn: address-narrowing
  end subroutine

  subroutine right_kinds(u, t, win, fh)
    real :: u(4)
    integer :: t, win, fh, ierr
    integer(8) :: lb, extent
    call MPI_Type_get_extent(MPI_REAL, lb, extent, ierr)
    call MPI_Type_create_hvector(4, 1, 4 * extent, MPI_REAL, t, ierr)
    call MPI_Put(u, 4, MPI_REAL, 1, int(0, ak), 4, MPI_REAL, win, ierr)
    call MPI_File_write_at(fh, 4_ok, u, 4, MPI_REAL, MPI_STATUS_IGNORE, ierr)
  end subroutine

  subroutine offset_within_one_array(t)
    real :: u(8, 8)
    integer :: t, pitch, ierr
    integer(ak) :: first, second
    call MPI_Get_address(u(1, 1), first, ierr)
    call MPI_Get_address(u(1, 2), second, ierr)
    pitch = int(second - first)
    call MPI_Type_create_hvector(8, 1, int(pitch, ak), MPI_REAL, t, ierr)
  end subroutine

  subroutine default_despite_appearances(u, v, counts, at, types)
    real :: u(*), v(*)
    integer :: counts(*), at(*), types(*), ierr
    call MPI_Alltoallw(u, counts, at, types, v, counts, at, types, MPI_COMM_WORLD, ierr)
  end subroutine
end module address_narrowing
