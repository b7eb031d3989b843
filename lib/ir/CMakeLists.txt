mpitc_library(ir
  Builder.cpp
  Program.cpp
  Simplify.cpp
  USES layout mpi)
