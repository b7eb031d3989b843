mpitc_library(dump
  Facts.cpp
  Functions.cpp
  USES diagnostics flow-domain flow-summaries ir)
target_precompile_headers(mpitc-dump REUSE_FROM mpitc-flow-domain)
