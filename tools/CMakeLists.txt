add_executable(mpi-typecheck mpi-typecheck/Check.cpp mpi-typecheck/Commands.cpp
  mpi-typecheck/Main.cpp mpi-typecheck/Options.cpp)
target_link_libraries(mpi-typecheck PRIVATE mpitc-generate mpitc-report)
target_compile_definitions(mpi-typecheck PRIVATE MPITC_VERSION="${PROJECT_VERSION}")
add_subdirectory(clangd)
