mpitc_library(inputs
  Database.cpp
  Exclusions.cpp
  Flags.cpp
  Folders.cpp
  Inputs.cpp
  MpiCompilers.cpp
  MpiInstallation.cpp
  Settings.cpp
  Targets.cpp
  USES frontend-clang rules support)
target_link_libraries(mpitc-inputs PUBLIC
  ${LLVM_LIBRARY_DIR}/libclangTidy.a clang-cpp LLVM)
target_precompile_headers(mpitc-inputs PRIVATE ${MPITC_CORE_HEADERS}
  <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h>)
