mpitc_library(rules-common
  Blame.cpp
  Depiction.cpp
  Dialects.cpp
  Overlay.cpp
  Placement.cpp
  Policy.cpp
  Reporter.cpp
  Topics.cpp
  Transfer.cpp
  Wording.cpp
  USES diagnostics flow-domain flow-prove)
target_precompile_headers(mpitc-rules-common PRIVATE ${MPITC_CORE_HEADERS}
  Reporter.h Wording.h)
