mpitc_library(mpi
  CTypes.cpp
  Operations.cpp
  Predefined.cpp
  RoutineTable.cpp
  Routines.cpp)
