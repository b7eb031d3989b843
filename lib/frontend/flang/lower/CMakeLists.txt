mpitc_library(frontend-flang-lower
  Bindings.cpp
  Calls.cpp
  Lowering.cpp
  Places.cpp
  Values.cpp
  USES ir)
target_precompile_headers(mpitc-frontend-flang-lower PRIVATE ${MPITC_CORE_HEADERS})
