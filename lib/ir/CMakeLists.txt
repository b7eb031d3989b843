mpitc_library(ir
  Builder.cpp
  Configurations.cpp
  Definitions.cpp
  Equivalence.cpp
  Function.cpp
  Program.cpp
  Simplify.cpp
  Storage.cpp
  Termination.cpp
  USES layout mpi)
