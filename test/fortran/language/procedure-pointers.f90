! RUN: %check --default-only %s
! Calls through procedure pointers and dummy procedures.
module procedure_pointers
  use mpi
  implicit none
  abstract interface
    subroutine sharer(values, n)
      real :: values(*)
      integer, intent(in) :: n
    end subroutine
  end interface
  type link
    procedure(sharer), pointer, nopass :: share => null()
  end type
  procedure(sharer), pointer :: chosen => null(), either => null()
  procedure(sharer), pointer :: preset => share_all, hook => share_all
  real :: corners(4)
  integer :: ierr
contains
  subroutine share_all(values, n)
    real :: values(*)
    integer, intent(in) :: n
    call MPI_Bcast(values, n, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine share_half(values, n)
    real :: values(*)
    integer, intent(in) :: n
    call MPI_Bcast(values, n / 2, MPI_REAL, 0, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine set_up(peer, is_coarse, any)
    type(link) :: peer
    logical :: is_coarse
    procedure(sharer) :: any
    chosen => share_all
    peer%share => share_all
    either => share_all
    if (is_coarse) either => share_half
    hook => any
  end subroutine

  subroutine tear_down()
    nullify(chosen)
  end subroutine

  subroutine in_a_local()
    procedure(sharer), pointer :: share
    share => share_half
    call share(corners, 8)
    share => share_all
    call share(corners, 8) ! warn: buffer-overrun
  end subroutine

  subroutine in_a_module()
    call chosen(corners, 4)
    if (associated(chosen)) call chosen(corners, 5) ! warn: buffer-overrun
  end subroutine

  subroutine with_an_initial_target()
    call preset(corners, 4)
    call preset(corners, 5) ! warn: buffer-overrun
  end subroutine

  subroutine in_a_component(peer)
    type(link) :: peer
    call peer%share(corners, 4)
    call peer%share(corners, 5) ! warn: buffer-overrun
  end subroutine

  ! One target that fits is enough.
  subroutine several_targets()
    call either(corners, 8)
    call either(corners, 10) ! warn: buffer-overrun
  end subroutine

  ! The hook may be any procedure.
  subroutine set_from_a_dummy()
    call hook(corners, 5)
  end subroutine

  subroutine nullified()
    procedure(sharer), pointer :: share
    share => share_all
    nullify(share)
    if (associated(share)) call share_all(corners, 5)
    share => share_all
    if (.not. associated(share)) call share_all(corners, 5)
  end subroutine

  subroutine apply(share, values, n)
    procedure(sharer) :: share
    real :: values(*)
    integer, intent(in) :: n
    call share(values, n)
  end subroutine

  subroutine as_a_dummy()
    call apply(share_half, corners, 8)
    call apply(share_all, corners, 8) ! warn: buffer-overrun
  end subroutine
end module
