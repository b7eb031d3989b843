mpitc_library(flow-domain
  Arithmetic.cpp
  Cases.cpp
  Facts.cpp
  Integer.cpp
  Path.cpp
  Pointers.cpp
  Provenance.cpp
  USES ir typemap)
target_precompile_headers(mpitc-flow-domain PRIVATE ${MPITC_CORE_HEADERS})
