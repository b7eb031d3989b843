add_executable(mpi-typecheck mpi-typecheck/Main.cpp mpi-typecheck/Options.cpp)
target_link_libraries(mpi-typecheck PRIVATE mpitc-report)
target_compile_definitions(mpi-typecheck PRIVATE MPITC_VERSION="${PROJECT_VERSION}")
