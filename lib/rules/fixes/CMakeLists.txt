mpitc_library(rules-fixes
  FixReview.cpp
  Fixes.cpp
  ProjectNames.cpp
  RecordFixes.cpp
  RemovedFixes.cpp
  TextUses.cpp
  USES rules-common)
target_precompile_headers(mpitc-rules-fixes REUSE_FROM mpitc-rules-common)
