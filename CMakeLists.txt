cmake_minimum_required(VERSION 3.25)
project(mpi-typecheck VERSION 0.2.0 LANGUAGES C CXX)

set(MPITC_LLVM_VERSION 22 CACHE STRING "Major version of LLVM to build against: 19 or 22")
# Flang's classes change too much between releases to serve both.
string(COMPARE EQUAL "${MPITC_LLVM_VERSION}" 22 FlangFits)
option(MPITC_WERROR "Treat compiler warnings as errors" ON)
option(MPITC_FORTRAN "Read Fortran too, with Flang" ${FlangFits})
option(MPITC_TESTS "Build the tests" ON)

if(MPITC_FORTRAN AND NOT FlangFits)
  message(FATAL_ERROR "Reading Fortran needs LLVM 22, not ${MPITC_LLVM_VERSION}; "
    "configure with -DMPITC_FORTRAN=OFF or -DMPITC_LLVM_VERSION=22")
endif()

find_package(LLVM REQUIRED CONFIG HINTS /usr/lib/llvm-${MPITC_LLVM_VERSION})
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_LIBRARY_DIR}/cmake/clang)
if(NOT LLVM_VERSION_MAJOR EQUAL MPITC_LLVM_VERSION)
  message(FATAL_ERROR "Found LLVM ${LLVM_VERSION} in ${LLVM_DIR}; "
    "set LLVM_DIR to an installation of LLVM ${MPITC_LLVM_VERSION}")
endif()
if(LLVM_VERSION_MAJOR GREATER_EQUAL 22)
  set(MPITC_HAS_LSP ON)
endif()

include(cmake/Targets.cmake)

add_subdirectory(lib)
add_subdirectory(checks)
add_subdirectory(tools)

include(cmake/Install.cmake)
include(cmake/Deb.cmake)

if(MPITC_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
