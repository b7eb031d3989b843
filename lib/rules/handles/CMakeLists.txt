mpitc_library(rules-handles
  HandedOn.cpp
  Handles.cpp
  Leak.cpp
  RepeatedFree.cpp
  USES rules-fixes)
target_precompile_headers(mpitc-rules-handles REUSE_FROM mpitc-rules-common)
