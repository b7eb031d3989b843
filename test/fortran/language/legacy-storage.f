! RUN: %check --default-only %s
C     One work array holds data of any type.
      SUBROUTINE CARVE(W, N)
      REAL W(*)
      CALL PIVOTS(W(N+1), N)
      END

      SUBROUTINE PIVOTS(IP, N)
      INCLUDE 'mpif.h'
      INTEGER IP(N)
      CALL MPI_BCAST(IP, N, MPI_INTEGER, 0, MPI_COMM_WORLD, IERR)
      END

C     Another procedure gives blank COMMON its length.
      SUBROUTINE POOL
      INCLUDE 'mpif.h'
      COMMON W(1)
      CALL MPI_BCAST(W, 500, MPI_REAL, 0, MPI_COMM_WORLD, IERR)
      END

C     The storage has the types of all its names.
      SUBROUTINE BOTH
      INCLUDE 'mpif.h'
      REAL*8 W(100)
      INTEGER IW(200)
      EQUIVALENCE (W, IW)
      CALL MPI_BCAST(IW, 100, MPI_REAL8, 0, MPI_COMM_WORLD, IERR)
      END
