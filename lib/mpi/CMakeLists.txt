mpitc_library(mpi Operations.cpp Predefined.cpp RoutineTable.cpp Routines.cpp Wrappers.cpp)
