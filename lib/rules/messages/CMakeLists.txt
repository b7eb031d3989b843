mpitc_library(rules-messages
  FileView.cpp
  LongerSends.cpp
  MatchingSends.cpp
  Pairing.cpp
  Peers.cpp
  ReductionOp.cpp
  SignatureMismatch.cpp
  StatusType.cpp
  Unpacking.cpp
  UserOperation.cpp
  WrittenCollectives.cpp
  WrittenSends.cpp
  USES rules-common)
target_precompile_headers(mpitc-rules-messages REUSE_FROM mpitc-rules-common)
