# Three programs hold lib/typemap against a subject each: see Subject.h.

mpitc_library(oracle
  Defects.cpp
  Generator.cpp
  Main.cpp
  Model.cpp
  Recipe.cpp
  Shrink.cpp
  Trial.cpp
  USES typemap)
target_include_directories(mpitc-oracle PRIVATE ..)

# mpitc_oracle(NAME SOURCES...) declares mpitc-oracle-NAME and its test.
function(mpitc_oracle Name)
  add_executable(mpitc-oracle-${Name} ${ARGN})
  target_link_libraries(mpitc-oracle-${Name} PRIVATE mpitc-oracle LLVM)
  add_test(NAME oracle.${Name} COMMAND mpitc-oracle-${Name})
endfunction()

mpitc_oracle(standard Definitions.cpp)

foreach(Name openmpi mpich)
  mpitc_oracle(${Name} Handles.cpp Library.cpp)
  # FindMPI knows only one library at a time, so ask each wrapper.
  string(TOUPPER ${Name} Library)
  execute_process(COMMAND ${MPITC_${Library}_CC} -show
    OUTPUT_VARIABLE Command COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " -I[^ \n]+" Includes "${Command}")
  string(REGEX MATCHALL " -[Ll][^ \n]+" Links "${Command}")
  list(TRANSFORM Includes REPLACE "^ -I" "")
  list(TRANSFORM Links STRIP)
  target_include_directories(mpitc-oracle-${Name} SYSTEM PRIVATE ${Includes})
  target_link_libraries(mpitc-oracle-${Name} PRIVATE ${Links})
  target_compile_definitions(mpitc-oracle-${Name} PRIVATE
    OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endforeach()
