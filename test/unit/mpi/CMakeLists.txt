mpitc_unit_test(mpi HeadersTest.cpp TablesTest.cpp USES mpi)

# HeadersTest reads each library's mpi.h, preprocessed with its macros kept.
set(Includer ${CMAKE_CURRENT_BINARY_DIR}/include-mpi.c)
file(CONFIGURE OUTPUT ${Includer} CONTENT "#include <mpi.h>\n")
foreach(Library OPENMPI MPICH)
  set(Text ${CMAKE_CURRENT_BINARY_DIR}/${Library}.i)
  add_custom_command(OUTPUT ${Text}
    COMMAND ${MPITC_${Library}_CC} -E -P -dD -MD -MF ${Text}.d -MT ${Text}
      -DOMPI_OMIT_MPI1_COMPAT_DECLS=0 ${Includer} -o ${Text}
    DEPENDS ${Includer}
    DEPFILE ${Text}.d
    VERBATIM)
  target_sources(mpitc-mpi-test PRIVATE ${Text})
  target_compile_definitions(mpitc-mpi-test PRIVATE
    MPITC_${Library}_HEADER="${Text}")
endforeach()
