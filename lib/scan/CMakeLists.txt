mpitc_library(scan
  Account.cpp
  Analysis.cpp
  Cache.cpp
  CacheEntry.cpp
  CompiledText.cpp
  DefaultKinds.cpp
  ExcludedCode.cpp
  FortranReach.cpp
  Mentions.cpp
  ParallelRoots.cpp
  Reach.cpp
  Scan.cpp
  StoredHeaders.cpp
  StoredResults.cpp
  TypeChoices.cpp
  UnitPacking.cpp
  VariantPlan.cpp
  VariantRuns.cpp
  Variants.cpp
  USES frontend-clang-driver inputs rules)
if(MPITC_FORTRAN)
  target_sources(mpitc-scan PRIVATE
    FortranFiles.cpp FortranModules.cpp FortranOutlines.cpp FortranReading.cpp
    FortranRepairs.cpp FortranScan.cpp)
  target_link_libraries(mpitc-scan PUBLIC mpitc-frontend-flang-read)
else()
  target_sources(mpitc-scan PRIVATE WithoutFortran.cpp)
endif()
target_compile_definitions(mpitc-scan PRIVATE MPITC_VERSION="${PROJECT_VERSION}")
target_precompile_headers(mpitc-scan PRIVATE ${MPITC_CORE_HEADERS}
  <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h>)
