mpitc_library(flow-prove
  Conditions.cpp
  CountText.cpp
  Excess.cpp
  LastIteration.cpp
  Prover.cpp
  Roots.cpp
  Witness.cpp
  WrittenBlocks.cpp
  WrittenSlices.cpp
  WrittenValues.cpp
  USES flow-domain)
target_precompile_headers(mpitc-flow-prove REUSE_FROM mpitc-flow-domain)
