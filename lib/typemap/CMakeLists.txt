mpitc_library(typemap
  ArraySection.cpp
  Builder.cpp
  BuilderMPICH.cpp
  Descent.cpp
  Overlap.cpp
  Reading.cpp
  ShapePool.cpp
  Signature.cpp
  Typemap.cpp
  USES mpi)
