mpitc_library(rules-api
  AddressNarrowing.cpp
  CountOverflow.cpp
  InvalidArgument.cpp
  LibraryDefect.cpp
  Obsolete.cpp
  RemovedMarkers.cpp
  RequestArrays.cpp
  USES flow-prove rules-fixes)
target_precompile_headers(mpitc-rules-api REUSE_FROM mpitc-rules-common)
