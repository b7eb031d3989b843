mpitc_unit_test(mpi HeadersTest.cpp TablesTest.cpp USES mpi)
target_compile_definitions(mpitc-mpi-test PRIVATE
  MPITC_OPENMPI_CC="${MPITC_OPENMPI_CC}" MPITC_MPICH_CC="${MPITC_MPICH_CC}")
