mpitc_library(flow-mpi
  Arguments.cpp
  Completion.cpp
  Datatypes.cpp
  Effects.cpp
  Handles.cpp
  Recording.cpp
  Requests.cpp
  Samples.cpp
  USES flow-domain flow-memory)
target_precompile_headers(mpitc-flow-mpi REUSE_FROM mpitc-flow-domain)
