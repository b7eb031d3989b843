mpitc_library(rules-common
  Blame.cpp
  Depiction.cpp
  Dialects.cpp
  Excess.cpp
  Overlay.cpp
  Placement.cpp
  Reporter.cpp
  Topics.cpp
  Transfer.cpp
  Trust.cpp
  Wording.cpp
  USES diagnostics flow)
target_precompile_headers(mpitc-rules-common PRIVATE ${MPITC_CORE_HEADERS}
  Reporter.h Wording.h)
