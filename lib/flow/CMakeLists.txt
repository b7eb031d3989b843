mpitc_library(flow
  Analysis.cpp
  Arithmetic.cpp
  Calls.cpp
  Contents.cpp
  Datatypes.cpp
  Facts.cpp
  Handles.cpp
  Instructions.cpp
  Integer.cpp
  Interpreter.cpp
  Join.cpp
  Loops.cpp
  Memory.cpp
  MpiArguments.cpp
  MpiEffects.cpp
  Path.cpp
  Plan.cpp
  Pointers.cpp
  Slots.cpp
  USES ir typemap)
target_precompile_headers(mpitc-flow PRIVATE ${MPITC_CORE_HEADERS})
