mpitc_library(inputs
  CheckGlobs.cpp
  Commands.cpp
  Database.cpp
  Exclusions.cpp
  Flags.cpp
  Inference.cpp
  Inputs.cpp
  MpiCompilers.cpp
  MpiInstallation.cpp
  ProjectFilters.cpp
  Settings.cpp
  Targets.cpp
  USES checkout diagnostics frontend-clang support)
target_link_libraries(mpitc-inputs PUBLIC
  ${LLVM_LIBRARY_DIR}/libclangTidy.a clang-cpp LLVM)
target_precompile_headers(mpitc-inputs PRIVATE ${MPITC_CORE_HEADERS}
  <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h>)
