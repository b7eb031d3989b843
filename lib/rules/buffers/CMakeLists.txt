mpitc_library(rules-buffers
  AbsoluteAddress.cpp
  ArrayStride.cpp
  AttachedMemory.cpp
  BufferOverrun.cpp
  BufferType.cpp
  Buffers.cpp
  ByteCount.cpp
  Clashes.cpp
  DerivedTransfer.cpp
  FollowedPointer.cpp
  GenericBuffer.cpp
  Geometry.cpp
  MeasuredBlock.cpp
  NextMember.cpp
  Overlap.cpp
  PackedRoom.cpp
  PendingBuffer.cpp
  PendingSlices.cpp
  RecordBlocks.cpp
  TemporaryBuffer.cpp
  TouchedBytes.cpp
  WindowOverrun.cpp
  WindowType.cpp
  USES rules-fixes)
target_precompile_headers(mpitc-rules-buffers REUSE_FROM mpitc-rules-common)
