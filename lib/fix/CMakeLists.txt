mpitc_library(fix
  Continuation.cpp
  Diff.cpp
  Patch.cpp
  Plan.cpp
  Regressions.cpp
  USES scan)
