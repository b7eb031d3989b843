mpitc_library(rules
  AbsoluteAddress.cpp
  AddressNarrowing.cpp
  BufferOverrun.cpp
  BufferType.cpp
  Checks.cpp
  CountOverflow.cpp
  Coverage.cpp
  Decoding.cpp
  DerivedTransfer.cpp
  Dialects.cpp
  FileView.cpp
  Fixes.cpp
  Handles.cpp
  InvalidArgument.cpp
  Leak.cpp
  LibraryDefect.cpp
  Obsolete.cpp
  Overlap.cpp
  Overlay.cpp
  Pairing.cpp
  Picture.cpp
  Placement.cpp
  RecordBlocks.cpp
  ReductionOp.cpp
  Reporter.cpp
  Run.cpp
  SignatureMismatch.cpp
  TemporaryBuffer.cpp
  Transfer.cpp
  Wording.cpp
  USES flow)
target_precompile_headers(mpitc-rules PRIVATE ${MPITC_CORE_HEADERS}
  Rules.h Wording.h)
