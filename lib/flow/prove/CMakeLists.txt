mpitc_library(flow-prove
  Conditions.cpp
  Excess.cpp
  LastIteration.cpp
  Prover.cpp
  Roots.cpp
  Witness.cpp
  WrittenValues.cpp
  USES flow-domain)
target_precompile_headers(mpitc-flow-prove REUSE_FROM mpitc-flow-domain)
