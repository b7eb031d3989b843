repo:
  namespace: mpi_typecheck
  api: v2.0
