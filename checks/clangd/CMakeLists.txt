add_library(mpi-typecheck-clangd-plugin MODULE
  Action.cpp
  Analysis.cpp
  Invocation.cpp
  PassiveHeaders.cpp
  Preamble.cpp
  Preload.cpp
  Publisher.cpp)
set_target_properties(mpi-typecheck-clangd-plugin PROPERTIES
  OUTPUT_NAME mpi-typecheck-clangd)
target_link_libraries(mpi-typecheck-clangd-plugin PRIVATE mpitc-inputs mpitc-rules
  ${CMAKE_DL_LIBS})
# clangd holds a copy of clang-tidy's library, which must not meet this one.
target_link_options(mpi-typecheck-clangd-plugin PRIVATE LINKER:--exclude-libs,ALL)
