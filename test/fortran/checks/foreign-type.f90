! RUN: %check --default-only %s
module foreign_type
  use mpi_f08
  implicit none
contains
  subroutine c_names(n, x, title)
    integer :: n
    double precision :: x
    character(16) :: title
    call MPI_Bcast(n, 1, MPI_INT, 0, MPI_COMM_WORLD) ! warn: foreign-type
    call MPI_Bcast(x, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD) ! warn: foreign-type
    call MPI_Bcast(title, 16, MPI_CHAR, 0, MPI_COMM_WORLD) ! warn: foreign-type
  end subroutine

  subroutine inside_a_derived_type(u)
    real :: u(3)
    type(MPI_Datatype) :: t
    call MPI_Type_contiguous(3, MPI_FLOAT, t)
    call MPI_Type_commit(t)
    call MPI_Bcast(u, 1, t, 0, MPI_COMM_WORLD) ! warn: foreign-type
    call MPI_Type_free(t)
  end subroutine

  subroutine shared_by_all_languages(address, offset)
    integer(MPI_ADDRESS_KIND) :: address
    integer(MPI_OFFSET_KIND) :: offset
    call MPI_Bcast(address, 1, MPI_AINT, 0, MPI_COMM_WORLD)
    call MPI_Bcast(offset, 1, MPI_OFFSET, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine kind_of_c_under_another_name(x)
    use iso_c_binding, only: c_double
    integer, parameter :: wp = c_double
    real(wp) :: x
    call MPI_Bcast(x, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD)
  end subroutine

  subroutine only_a_query(bytes)
    integer :: bytes
    call MPI_Type_size(MPI_INT, bytes)
  end subroutine
end module foreign_type
