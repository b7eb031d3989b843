add_library(mpi-typecheck-plugin MODULE DatatypeCheck.cpp Module.cpp TidyFilters.cpp)
set_target_properties(mpi-typecheck-plugin PROPERTIES OUTPUT_NAME mpi-typecheck)
target_link_libraries(mpi-typecheck-plugin PRIVATE mpitc-frontend-clang mpitc-rules)
target_precompile_headers(mpi-typecheck-plugin PRIVATE <clang-tidy/ClangTidyCheck.h>)

add_subdirectory(clangd)
