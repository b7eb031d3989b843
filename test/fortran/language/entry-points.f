! RUN: %check %s
      subroutine setup(n)
      include 'mpif.h'
      integer n, ierr, slab
      real a(*)
      save slab
      call MPI_Type_contiguous(n, MPI_REAL, slab, ierr)
      call MPI_Type_commit(slab, ierr)
      return
      entry share(a)
      call MPI_Bcast(a, 1, slab, 0, MPI_COMM_WORLD, ierr)
      return
      entry finish()
      call MPI_Type_free(slab, ierr)
      end

      program slabs
      real p(6), q(5)
      call setup(6)
      call share(p)
      call share(q) ! warn: buffer-overrun
      call finish()
      end
