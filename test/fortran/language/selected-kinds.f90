! RUN: %check --default-only %s
! No inquiry gives a 2-byte real, as gfortran has none.
subroutine modest_reals(by_range, by_digits, pair, ieee, beyond)
  use, intrinsic :: ieee_arithmetic
  use mpi_f08
  implicit none
  real(selected_real_kind(r=20)) :: by_range
  real(selected_real_kind(p=1)) :: by_digits
  complex(selected_real_kind(2, 3)) :: pair
  real(ieee_selected_real_kind(2)) :: ieee
  real(selected_real_kind(1, 38)) :: beyond
  call MPI_Bcast(by_range, 1, MPI_REAL4, 0, MPI_COMM_WORLD)
  call MPI_Bcast(by_range, 1, MPI_REAL8, 0, MPI_COMM_WORLD) ! warn: buffer-type "4 bytes against 8"
  call MPI_Bcast(by_digits, 1, MPI_REAL, 0, MPI_COMM_WORLD)
  call MPI_Bcast(pair, 1, MPI_COMPLEX, 0, MPI_COMM_WORLD)
  call MPI_Bcast(ieee, 1, MPI_REAL, 0, MPI_COMM_WORLD)
  call MPI_Bcast(beyond, 1, MPI_REAL8, 0, MPI_COMM_WORLD)
  call MPI_Bcast(beyond, 1, MPI_REAL4, 0, MPI_COMM_WORLD) ! warn: buffer-type
end subroutine

subroutine listed_reals(first, second)
  use, intrinsic :: iso_fortran_env
  use mpi_f08
  implicit none
  real(real_kinds(1)) :: first
  real(real_kinds(2)) :: second
  call MPI_Bcast(first, 1, MPI_REAL4, 0, MPI_COMM_WORLD)
  call MPI_Bcast(second, 1, MPI_REAL8, 0, MPI_COMM_WORLD)
  call MPI_Bcast(second, 1, MPI_REAL4, 0, MPI_COMM_WORLD) ! warn: buffer-type "8 bytes against 4"
end subroutine

subroutine decimal_digits(nine, ten)
  use mpi_f08
  implicit none
  integer(selected_int_kind(9)) :: nine
  integer(selected_int_kind(range(nine) + 1)) :: ten
  call MPI_Bcast(nine, 1, MPI_INTEGER, 0, MPI_COMM_WORLD)
  call MPI_Bcast(ten, 1, MPI_INTEGER, 0, MPI_COMM_WORLD) ! warn: buffer-type
end subroutine
