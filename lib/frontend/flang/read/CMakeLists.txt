mpitc_library(frontend-flang-read
  Bodies.cpp
  Chains.cpp
  Flags.cpp
  Imports.cpp
  Kinds.cpp
  LargeData.cpp
  MpiModules.cpp
  Passes.cpp
  Reader.cpp
  UnusedDeclarations.cpp
  USES frontend-flang-translate)
mpitc_use_flang(mpitc-frontend-flang-read)
target_precompile_headers(mpitc-frontend-flang-read
  REUSE_FROM mpitc-frontend-flang-translate)
