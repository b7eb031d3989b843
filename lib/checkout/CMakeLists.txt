mpitc_library(checkout
  AutoconfReader.cpp
  BuildHints.cpp
  CMakeReader.cpp
  CallSites.cpp
  Checkout.cpp
  Conditions.cpp
  Defaults.cpp
  FortranCode.cpp
  FortranText.cpp
  MacroNames.cpp
  MakeReader.cpp
  Solver.cpp
  SourceText.cpp
  Templates.cpp
  Trace.cpp
  Tree.cpp
  Units.cpp
  USES mpi support)
target_link_libraries(mpitc-checkout PUBLIC clang-cpp LLVM)
target_precompile_headers(mpitc-checkout PRIVATE ${MPITC_CORE_HEADERS}
  <clang/Lex/Lexer.h> <llvm/ADT/StringExtras.h> <llvm/Support/Regex.h>
  <llvm/Support/Path.h> <llvm/Support/VirtualFileSystem.h>)
