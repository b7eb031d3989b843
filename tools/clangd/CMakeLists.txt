add_executable(mpi-typecheck-clangd Main.cpp)
add_dependencies(mpi-typecheck-clangd mpi-typecheck-clangd-plugin)
target_include_directories(mpi-typecheck-clangd PRIVATE ${PROJECT_SOURCE_DIR}/checks)
target_link_libraries(mpi-typecheck-clangd PRIVATE LLVM)
target_compile_definitions(mpi-typecheck-clangd PRIVATE
  MPITC_CLANGD="${LLVM_TOOLS_BINARY_DIR}/clangd"
  MPITC_CLANGD_NAME="clangd-${MPITC_LLVM_VERSION}"
  MPITC_MODULE="$<TARGET_FILE_NAME:mpi-typecheck-clangd-plugin>")
