! RUN: %check --default-only %s
module links
  use mpi
  implicit none
  type, abstract :: link
    integer, allocatable :: faces(:)
  contains
    procedure(sender), deferred :: send
  end type
  abstract interface
    subroutine sender(self, values, n)
      import
      class(link), intent(in) :: self
      real(8), intent(in) :: values(*)
      integer, intent(in) :: n
    end subroutine
  end interface
  type, extends(link) :: remote_link
    integer :: peer
  contains
    procedure :: send => send_to_peer
  end type
  integer :: ierr
contains
  subroutine send_to_peer(self, values, n)
    class(remote_link), intent(in) :: self
    real(8), intent(in) :: values(*)
    integer, intent(in) :: n
    call MPI_Send(values, n, MPI_REAL8, self%peer, 0, MPI_COMM_WORLD, ierr)
  end subroutine

  subroutine send_corners(peer)
    class(link), intent(in) :: peer
    real(8) :: corners(4)
    corners = 0
    call peer%send(corners, 4)
    call peer%send(corners, 8) ! warn: buffer-overrun
  end subroutine

  subroutine build_faces(peer, n)
    class(link) :: peer
    integer :: n, face
    allocate(peer%faces(n))
    do face = 1, n
      call MPI_Type_contiguous(face, MPI_REAL, peer%faces(face), ierr)
      call MPI_Type_commit(peer%faces(face), ierr)
    end do
  end subroutine

  subroutine use_faces(peer, face, narrow, wide)
    class(link) :: peer
    integer :: face
    real :: narrow(*)
    real(8) :: wide(*)
    call MPI_Bcast(narrow, 1, peer%faces(face), 0, MPI_COMM_WORLD, ierr)
    call MPI_Bcast(wide, 1, peer%faces(face), 0, MPI_COMM_WORLD, ierr) ! warn: buffer-type
  end subroutine
end module
