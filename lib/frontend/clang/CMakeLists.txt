mpitc_library(frontend-clang
  Algorithms.cpp
  Allocators.cpp
  BufferVariables.cpp
  Calls.cpp
  Casts.cpp
  Containers.cpp
  Damage.cpp
  Entries.cpp
  Expressions.cpp
  FunctionLowering.cpp
  GenericBuffers.cpp
  GlobalNames.cpp
  Layouts.cpp
  Lookups.cpp
  Machine.cpp
  ModelledCalls.cpp
  MpiHeader.cpp
  MpiMentions.cpp
  Objects.cpp
  ObsoleteUses.cpp
  OpenMP.cpp
  Operators.cpp
  ParseWatcher.cpp
  PartialLayouts.cpp
  Recovery.cpp
  RemovedNames.cpp
  Signatures.cpp
  Spans.cpp
  StandardCalls.cpp
  StandardLibrary.cpp
  Statements.cpp
  StructArrays.cpp
  Suppressions.cpp
  Surroundings.cpp
  Survey.cpp
  TextVariables.cpp
  TokenLog.cpp
  UnitLowering.cpp
  Unknowns.cpp
  Variables.cpp
  USES ir models support)
target_precompile_headers(mpitc-frontend-clang PRIVATE ${MPITC_CORE_HEADERS}
  <clang/AST/ASTContext.h> <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h>
  <clang/AST/RecordLayout.h> <clang/AST/StmtCXX.h>
  <clang/Basic/SourceManager.h> <clang/Lex/Preprocessor.h>)
