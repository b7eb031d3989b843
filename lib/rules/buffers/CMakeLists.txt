mpitc_library(rules-buffers
  AbsoluteAddress.cpp
  BufferOverrun.cpp
  BufferType.cpp
  Buffers.cpp
  Clashes.cpp
  DerivedTransfer.cpp
  Overlap.cpp
  RecordBlocks.cpp
  TemporaryBuffer.cpp
  USES rules-fixes)
target_precompile_headers(mpitc-rules-buffers REUSE_FROM mpitc-rules-common)
