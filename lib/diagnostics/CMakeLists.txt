mpitc_library(diagnostics
  Checks.cpp
  Merging.cpp
  Phrases.cpp
  Selection.cpp
  Subsumption.cpp
  USES ir)
