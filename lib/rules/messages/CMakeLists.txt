mpitc_library(rules-messages
  CountOrigins.cpp
  Counterparts.cpp
  FileView.cpp
  LongerSends.cpp
  MatchingSends.cpp
  MirroredCounts.cpp
  NamedRanks.cpp
  OwnTags.cpp
  PackedLengths.cpp
  Pairing.cpp
  Peers.cpp
  ReductionOp.cpp
  SignatureMismatch.cpp
  StatusType.cpp
  Traffic.cpp
  Unpacking.cpp
  UserOperation.cpp
  WrittenCollectives.cpp
  WrittenSends.cpp
  WrittenTypes.cpp
  USES rules-common)
target_precompile_headers(mpitc-rules-messages REUSE_FROM mpitc-rules-common)
