mpitc_library(frontend-clang-driver
  AbsentMacros.cpp
  AbsentTypes.cpp
  BodySkipper.cpp
  BorrowedHeaders.cpp
  Compiler.cpp
  DeclaredNames.cpp
  EarlyErrors.cpp
  HeaderPlan.cpp
  HeaderTexts.cpp
  HostCode.cpp
  Inclusions.cpp
  LeadingDirectives.cpp
  MacroUses.cpp
  Opening.cpp
  Outline.cpp
  Parse.cpp
  PrecompiledHeader.cpp
  ProgressNotes.cpp
  ReadingLog.cpp
  SharedHeaders.cpp
  Source.cpp
  TreeView.cpp
  UnwrittenNames.cpp
  USES frontend-clang support)
target_link_libraries(mpitc-frontend-clang-driver PUBLIC clang-cpp LLVM)
# The driver finds the C++ library from where it believes itself to be.
target_compile_definitions(mpitc-frontend-clang-driver PRIVATE
  MPITC_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang"
  MPITC_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
target_precompile_headers(mpitc-frontend-clang-driver PRIVATE ${MPITC_CORE_HEADERS}
  <clang/Frontend/CompilerInstance.h> <clang/Frontend/FrontendAction.h>
  <clang/Lex/Preprocessor.h>)
