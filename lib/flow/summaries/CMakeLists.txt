mpitc_library(flow-summaries
  Allocations.cpp
  Analysis.cpp
  Formulas.cpp
  Lookahead.cpp
  PresumedSizes.cpp
  Replay.cpp
  Writers.cpp
  USES flow-domain flow-exec flow-memory flow-mpi)
target_precompile_headers(mpitc-flow-summaries REUSE_FROM mpitc-flow-domain)
