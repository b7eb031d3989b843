mpitc_library(frontend-flang-translate
  CallStatements.cpp
  Damage.cpp
  Declarations.cpp
  DerivedTypes.cpp
  Expressions.cpp
  ProgramUnits.cpp
  Sources.cpp
  Statements.cpp
  Surroundings.cpp
  USES frontend-flang-lower models support)
foreach(Part Semantics Evaluate Parser Support Decimal)
  find_library(MPITC_FLANG_${Part} Fortran${Part} HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
  target_link_libraries(mpitc-frontend-flang-translate PUBLIC ${MPITC_FLANG_${Part}})
endforeach()
target_link_libraries(mpitc-frontend-flang-translate PUBLIC clang-cpp LLVM
  $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:quadmath>)
mpitc_use_flang(mpitc-frontend-flang-translate)
target_precompile_headers(mpitc-frontend-flang-translate PRIVATE
  <flang/Evaluate/tools.h> <flang/Parser/parse-tree.h> <flang/Semantics/tools.h>)
