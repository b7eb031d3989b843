add_subdirectory(mpi-typecheck)
add_subdirectory(clangd)
