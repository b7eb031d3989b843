mpitc_library(flow-memory
  Aliases.cpp
  Contents.cpp
  Join.cpp
  Memory.cpp
  Slots.cpp
  USES flow-domain)
target_precompile_headers(mpitc-flow-memory REUSE_FROM mpitc-flow-domain)
