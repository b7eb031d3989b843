# A script that runs Program with Options on the files that Target compiles. It
# takes them from the compile database in Build: the SOURCES property also has
# headers and files that are not compiled, and lacks those of a unity build.

cmake_minimum_required(VERSION 3.20)

# CMake writes an entry's file on the line after its command. To read each entry
# with string(JSON) would take quadratic time.
file(READ "${Build}/compile_commands.json" Database)
string(REGEX REPLACE "[.+]" "\\\\\\0" Name "${Target}")
string(REGEX MATCHALL
  " -o [^\n]*CMakeFiles/${Name}\\.dir/[^\n]*\n *\"file\": \"[^\n]*\""
  Entries "${Database}")

set(Files)
foreach(Entry IN LISTS Entries)
  string(REGEX MATCH "\"file\": \"[^\n]*$" Member "${Entry}")
  string(JSON File GET "{${Member}}" file)
  string(TOLOWER "${File}" Lower)
  if(Lower MATCHES "\\.(c|cc|cp|cpp|cxx|c\\+\\+|f|for|ftn|fpp|f77|f9[05]|f0[38])$"
     AND NOT Lower MATCHES "/cmake_pch[^/]*$")
    list(APPEND Files "${File}")
  endif()
endforeach()
if(NOT Files)
  message(FATAL_ERROR "${Target} compiles no C, C++ or Fortran file")
endif()
list(REMOVE_DUPLICATES Files)

execute_process(COMMAND "${Program}" -p "${Build}" ${Files} ${Options}
  RESULT_VARIABLE Status)
if(NOT Status EQUAL 0)
  message(FATAL_ERROR "mpi-typecheck did not pass ${Target} (status ${Status})")
endif()
