add_executable(mpi-typecheck
  Check.cpp
  Commands.cpp
  Main.cpp
  Options.cpp
  Output.cpp)
target_link_libraries(mpi-typecheck PRIVATE mpitc-dump mpitc-fix mpitc-generate mpitc-report
  mpitc-server)
target_compile_definitions(mpi-typecheck PRIVATE MPITC_VERSION="${PROJECT_VERSION}")
