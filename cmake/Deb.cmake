# The Debian package that cpack makes of the installed tree.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The mpi-typecheck project" CACHE STRING
  "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds MPI datatypes that do not fit their memory")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "A static analyser that lays each MPI datatype's typemap over the real layout.
It comes as a command, a clang-tidy plugin, a launcher for clangd and a CMake
package, all built for LLVM ${MPITC_LLVM_VERSION}.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)

# dpkg-shlibdeps adds the shared libraries. It cannot see the headers and
# modules that a scan reads, and may take libLLVM for part of llvm-N-dev, which
# holds the link that the run path leads to.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS libllvm${MPITC_LLVM_VERSION}
  libclang-common-${MPITC_LLVM_VERSION}-dev libc6-dev "g++ | libstdc++-dev")
if(MPITC_FORTRAN)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libflang-${MPITC_LLVM_VERSION}-dev")
endif()
# Debian allows one libomp-N-dev at a time, so to depend on this one would
# remove the user's. Clusters bring their own MPI.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS
  libomp-${MPITC_LLVM_VERSION}-dev
  "mpi-default-dev | libopenmpi-dev | libmpich-dev"
  clang-tidy-${MPITC_LLVM_VERSION} clangd-${MPITC_LLVM_VERSION})
set(CPACK_DEBIAN_PACKAGE_SUGGESTS cmake)

include(CPack)
