mpitc_library(flow-exec
  Calls.cpp
  Counters.cpp
  FortranHandles.cpp
  Instructions.cpp
  Interpreter.cpp
  Loops.cpp
  Mentions.cpp
  Plan.cpp
  Targets.cpp
  UnknownCallees.cpp
  USES flow-domain flow-memory flow-mpi models)
target_precompile_headers(mpitc-flow-exec REUSE_FROM mpitc-flow-domain)
