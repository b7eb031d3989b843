! RUN: %check --default-only %s
C     One count may span adjacent members.
      SUBROUTINE SPAN
      INCLUDE 'mpif.h'
      COMMON /GRID/ NX, NY, NZ
      COMMON /PHYS/ DT, G(3), NSTEP
      CALL MPI_BCAST(NX, 3, MPI_INTEGER, 0, MPI_COMM_WORLD, IERR)
      CALL MPI_BCAST(DT, 4, MPI_REAL, 0, MPI_COMM_WORLD, IERR)
      CALL MPI_BCAST(DT, 20, MPI_BYTE, 0, MPI_COMM_WORLD, IERR)
! warn+1: buffer-overrun
      CALL MPI_BCAST(NY, 3, MPI_INTEGER, 0, MPI_COMM_WORLD, IERR)
! warn+1: buffer-type
      CALL MPI_BCAST(NSTEP, 1, MPI_REAL, 0, MPI_COMM_WORLD, IERR)
      END

      SUBROUTINE SETUP
      INCLUDE 'mpif.h'
      COMMON /TYPES/ IROW, ICOL
      CALL MPI_TYPE_VECTOR(4, 1, 4, MPI_REAL, IROW, IERR)
      CALL MPI_TYPE_COMMIT(IROW, IERR)
      CALL MPI_TYPE_CONTIGUOUS(4, MPI_REAL, ICOL, IERR)
      END

C     Members are matched by position, not by name.
      SUBROUTINE SHARE(U)
      INCLUDE 'mpif.h'
      DIMENSION U(4, 4)
      COMMON /TYPES/ KTYPE(2)
      CALL SETUP
      CALL MPI_BCAST(U, 1, KTYPE(1), 0, MPI_COMM_WORLD, IERR)
! warn+1: uncommitted
      CALL MPI_BCAST(U, 1, KTYPE(2), 0, MPI_COMM_WORLD, IERR)
      CALL MPI_TYPE_FREE(KTYPE(1), IERR)
      CALL MPI_TYPE_FREE(KTYPE(2), IERR)
      END

C     Another file fills this block. Blank COMMON is reused as scratch.
      SUBROUTINE OTHER
      INCLUDE 'mpif.h'
      COMMON /COMMS/ ICOMM, MYREAL
      COMMON WORK(100)
      CALL MPI_BCAST(WORK, 100, MYREAL, 0, ICOMM, IERR)
      END

      SUBROUTINE REUSE
      INCLUDE 'mpif.h'
      COMMON IWORK(100)
      CALL MPI_BCAST(IWORK, 100, MPI_INTEGER, 0, MPI_COMM_WORLD, IERR)
      END
