mpitc_library(project
  BodySkipper.cpp
  BorrowedHeaders.cpp
  Cache.cpp
  CacheEntry.cpp
  Compiler.cpp
  Database.cpp
  Encoding.cpp
  Exclusions.cpp
  Files.cpp
  Flags.cpp
  Folders.cpp
  Guard.cpp
  Inputs.cpp
  Mentions.cpp
  Outline.cpp
  Parse.cpp
  Paths.cpp
  PreprocessorLimits.cpp
  Reach.cpp
  ReplaceFile.cpp
  Scan.cpp
  Settings.cpp
  SharedHeaders.cpp
  Targets.cpp
  TypeNameLimit.cpp
  USES frontend-clang rules)
target_link_libraries(mpitc-project PUBLIC
  ${LLVM_LIBRARY_DIR}/libclangTidy.a clang-cpp LLVM)
if(MPITC_FORTRAN)
  target_sources(mpitc-project PRIVATE FortranScan.cpp GeneratedFiles.cpp)
  target_link_libraries(mpitc-project PUBLIC mpitc-frontend-flang)
else()
  target_sources(mpitc-project PRIVATE WithoutFortran.cpp)
endif()
# The driver finds the C++ library from where it believes itself to be.
target_compile_definitions(mpitc-project PRIVATE
  MPITC_VERSION="${PROJECT_VERSION}"
  MPITC_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang"
  MPITC_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
target_precompile_headers(mpitc-project PRIVATE ${MPITC_CORE_HEADERS}
  <clang/Frontend/CompilerInstance.h> <clang/Frontend/FrontendAction.h>
  <clang/Lex/Preprocessor.h>)
