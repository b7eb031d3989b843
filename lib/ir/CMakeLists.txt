mpitc_library(ir
  Builder.cpp
  Program.cpp
  Simplify.cpp
  Storage.cpp
  USES layout mpi)
