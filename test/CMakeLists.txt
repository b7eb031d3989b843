find_package(GTest REQUIRED)
include(GoogleTest)

find_program(MPITC_OPENMPI_CC mpicc.openmpi REQUIRED DOC "Open MPI's C wrapper")
find_program(MPITC_OPENMPI_CXX mpicxx.openmpi REQUIRED DOC "Open MPI's C++ wrapper")
find_program(MPITC_OPENMPI_LAUNCHER mpiexec.openmpi REQUIRED DOC "Open MPI's mpiexec")
find_program(MPITC_MPICH_CC mpicc.mpich REQUIRED DOC "MPICH's C wrapper")
find_program(MPITC_MPICH_CXX mpicxx.mpich REQUIRED DOC "MPICH's C++ wrapper")
find_program(MPITC_MPICH_LAUNCHER mpiexec.mpich REQUIRED DOC "MPICH's mpiexec")
find_program(MPITC_OPENMPI_FC mpifort.openmpi REQUIRED DOC "Open MPI's Fortran wrapper")
find_program(MPITC_MPICH_FC mpifort.mpich REQUIRED DOC "MPICH's Fortran wrapper")
find_program(MPITC_LIT NAMES lit-${MPITC_LLVM_VERSION} lit.py lit
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/build/utils/lit
  REQUIRED DOC "LLVM's test runner")

# mpitc_unit_test(NAME SOURCES... [USES LIBRARIES...]) declares mpitc-NAME-test.
function(mpitc_unit_test Name)
  cmake_parse_arguments(PARSE_ARGV 1 Arg "" "" USES)
  add_executable(mpitc-${Name}-test ${Arg_UNPARSED_ARGUMENTS})
  list(TRANSFORM Arg_USES PREPEND mpitc-)
  target_link_libraries(mpitc-${Name}-test PRIVATE ${Arg_USES} GTest::gtest_main LLVM)
  gtest_discover_tests(mpitc-${Name}-test TEST_PREFIX unit.${Name}.
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

add_subdirectory(unit)
add_subdirectory(oracle)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
# Programs that tests write under %t need the same shield as those kept here.
configure_file(.clang-tidy .clang-tidy COPYONLY)

set(Folders checks headers targets shapes wrappers assumptions idioms cpp cases fixes command editor
  server browser install mutation oracle hard saved generated fixable)
# libFuzzer comes with Clang.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_subdirectory(fuzz)
  list(APPEND Folders fuzz)
endif()
if(MPITC_FORTRAN)
  list(APPEND Folders fortran docs)
endif()
foreach(Folder ${Folders})
  add_test(NAME lit.${Folder} COMMAND ${MPITC_LIT} --succinct --verbose
    --no-progress-bar ${CMAKE_CURRENT_BINARY_DIR}/${Folder})
  # lit already uses every core.
  set_tests_properties(lit.${Folder} PROPERTIES RUN_SERIAL ON TIMEOUT 1800)
endforeach()
