mpitc_library(rules-handles
  Handles.cpp
  Leak.cpp
  USES rules-fixes)
target_precompile_headers(mpitc-rules-handles REUSE_FROM mpitc-rules-common)
