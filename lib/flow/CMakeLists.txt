mpitc_library(flow
  Allocations.cpp
  Analysis.cpp
  Arithmetic.cpp
  Calls.cpp
  Contents.cpp
  Counters.cpp
  Datatypes.cpp
  Facts.cpp
  Formulas.cpp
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
  PresumedSizes.cpp
  Slots.cpp
  Writers.cpp
  USES ir typemap)
target_precompile_headers(mpitc-flow PRIVATE ${MPITC_CORE_HEADERS})
