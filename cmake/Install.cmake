# What `cmake --install` puts where. The folders are fixed and relative, as the
# parts of the tree find each other by their places in it.

include(CMakePackageConfigHelpers)

set(Installed mpi-typecheck mpi-typecheck-plugin
  mpi-typecheck-clangd mpi-typecheck-clangd-plugin)
# LLVM stays where it is, which the loader may not search.
set_target_properties(${Installed} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${Installed} EXPORT mpi-typecheck-targets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib)

set(PackageFolder lib/cmake/mpi-typecheck)
set(VersionFile ${PROJECT_BINARY_DIR}/package/mpi-typecheck-config-version.cmake)
# Nothing in the package is linked, so it suits a project for any target.
write_basic_package_version_file(${VersionFile}
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(EXPORT mpi-typecheck-targets NAMESPACE mpi-typecheck::
  DESTINATION ${PackageFolder})
install(FILES cmake/package/mpi-typecheck-config.cmake cmake/package/Scan.cmake
  ${VersionFile} DESTINATION ${PackageFolder})

set(ManPage ${PROJECT_BINARY_DIR}/mpi-typecheck.1)
set(ManTemplate ${PROJECT_SOURCE_DIR}/cmake/mpi-typecheck.1.in)
set(ManScript ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
add_custom_command(OUTPUT ${ManPage}
  COMMAND ${CMAKE_COMMAND} -DProgram=$<TARGET_FILE:mpi-typecheck>
    -DVersion=${PROJECT_VERSION} -DLlvm=${MPITC_LLVM_VERSION}
    -DTemplate=${ManTemplate} -DOutput=${ManPage} -P ${ManScript}
  DEPENDS mpi-typecheck ${ManTemplate} ${ManScript} VERBATIM)
add_custom_target(mpi-typecheck-man ALL DEPENDS ${ManPage})
install(FILES ${ManPage} DESTINATION share/man/man1)

install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/mpi-typecheck)
install(DIRECTORY docs examples DESTINATION share/doc/mpi-typecheck)
