add_executable(mpi-typecheck
  Check.cpp
  Commands.cpp
  Main.cpp
  Options.cpp
  Output.cpp)
target_link_libraries(mpi-typecheck PRIVATE mpitc-dump mpitc-fix mpitc-generate mpitc-report
  mpitc-server)
target_compile_definitions(mpi-typecheck PRIVATE MPITC_VERSION="${PROJECT_VERSION}")
# Each of the many forks would bind the same symbols anew.
target_link_options(mpi-typecheck PRIVATE LINKER:-z,now)
