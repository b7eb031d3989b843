# What find_package(mpi-typecheck) loads.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(mpi-typecheck_FOUND FALSE)
  set(mpi-typecheck_NOT_FOUND_MESSAGE "mpi-typecheck needs CMake 3.20 or later")
  return()
endif()
cmake_policy(VERSION 3.20...3.25)

include("${CMAKE_CURRENT_LIST_DIR}/mpi-typecheck-targets.cmake")

# Puts the targets in and under Folder into compile_commands.json. A Fortran
# module is read from its source, which any of them may hold.
function(_mpi_typecheck_export Folder)
  get_directory_property(Targets DIRECTORY "${Folder}" BUILDSYSTEM_TARGETS)
  set_property(TARGET ${Targets} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  get_directory_property(Children DIRECTORY "${Folder}" SUBDIRECTORIES)
  foreach(Child IN LISTS Children)
    _mpi_typecheck_export("${Child}")
  endforeach()
endfunction()

# mpi_typecheck(TARGET [OPTION...]) makes the build of TARGET fail on a finding,
# and adds mpi-typecheck-TARGET, which only scans. The target mpi-typecheck runs
# every such scan. The OPTIONs go to the command.
function(mpi_typecheck Target)
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "mpi_typecheck needs compile_commands.json, which only "
      "the Ninja and Makefile generators write")
  endif()
  if(NOT TARGET "${Target}")
    message(FATAL_ERROR "mpi_typecheck: there is no target '${Target}'")
  endif()
  get_target_property(Type ${Target} TYPE)
  get_target_property(IsImported ${Target} IMPORTED)
  get_target_property(IsAlias ${Target} ALIASED_TARGET)
  if(IsImported OR IsAlias OR Type MATCHES "INTERFACE_LIBRARY|UTILITY")
    message(FATAL_ERROR "mpi_typecheck: '${Target}' compiles no sources itself")
  endif()

  list(JOIN ARGN "$<SEMICOLON>" Options)
  set(Scan
    COMMAND "${CMAKE_COMMAND}"
      "-DProgram=$<TARGET_FILE:mpi-typecheck::mpi-typecheck>"
      "-DBuild=${CMAKE_BINARY_DIR}" "-DTarget=${Target}" "-DOptions=${Options}"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Scan.cmake"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Checking the MPI datatypes of ${Target}" VERBATIM)

  # After the compiler, so that generated files exist and errors are its own.
  get_target_property(Home ${Target} SOURCE_DIR)
  if(Home STREQUAL CMAKE_CURRENT_SOURCE_DIR AND NOT Type STREQUAL "OBJECT_LIBRARY")
    add_custom_command(TARGET ${Target} PRE_LINK ${Scan})
  else()
    # There is no link step, or none that this folder may add to.
    add_custom_target(mpi-typecheck-${Target}-built ALL ${Scan})
    add_dependencies(mpi-typecheck-${Target}-built ${Target})
  endif()

  if(NOT TARGET mpi-typecheck)
    add_custom_target(mpi-typecheck)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
      CALL _mpi_typecheck_export "${CMAKE_SOURCE_DIR}")
  endif()
  add_custom_target(mpi-typecheck-${Target} ${Scan})
  add_dependencies(mpi-typecheck mpi-typecheck-${Target})
endfunction()
