! RUN: %check --default-only %s
C     Names from I to N are INTEGER, and the rest REAL.
      SUBROUTINE DEFLT(NSTEP, DT)
      INCLUDE 'mpif.h'
      CALL MPI_BCAST(NSTEP, 1, MPI_INTEGER, 0, MPI_COMM_WORLD, IERR)
      call Mpi_Bcast(dt, 1, mpi_real, 0, MPI_comm_world, ierr)
! warn+1: buffer-type
      CALL MPI_BCAST(DT, 1, MPI_DOUBLE_PRECISION, 0,
     &               MPI_COMM_WORLD, IERR)
      END

      SUBROUTINE DOUBLE(ENERGY, MASS)
      IMPLICIT REAL*8 (A-H, O-Z)
      INCLUDE 'mpif.h'
      CALL MPI_BCAST(ENERGY, 1, MPI_REAL8, 0, MPI_COMM_WORLD, IERR)
! warn+1: buffer-type
      CALL MPI_BCAST(MASS, 1, MPI_REAL8, 0, MPI_COMM_WORLD, IERR)
      END

*     Blanks mean nothing, and neither do the columns after 72.
      SUBROUTINE CARDS
      INCLUDE 'mpif.h'
      PARAMETER (N = 1 0)
      DIMENSION W(N)
      CALL MPI_BCAST(W, N, MPI_REAL, 0, MPI_COMM_WORLD, IERR)           CARD0010
! warn+1: buffer-overrun
      CALL MPI_ BCAST(W, N + 1,
C     A comment may interrupt a statement.
     1     MPI_REAL, 0, MPI_COMM_WORLD, IERR)
      END

C     A dummy of length 1 is the old way to write an assumed size.
      SUBROUTINE OLDDIM(A)
      INCLUDE 'mpif.h'
      DIMENSION A(1)
      CALL MPI_BCAST(A, 50, MPI_REAL, 0, MPI_COMM_WORLD, IERR)
      END

C     A statement function looks like an array element.
      SUBROUTINE STFUNC
      INCLUDE 'mpif.h'
      COMPLEX*16 Z(12)
      IDX(I, J) = I + 4 * (J - 1)
      CALL MPI_BCAST(Z(IDX(1, 3)), 4, MPI_DOUBLE_COMPLEX, 0,
     $               MPI_COMM_WORLD, IERR)
      END
