mpitc_library(typemap
  ArraySection.cpp
  Builder.cpp
  Descent.cpp
  Overlap.cpp
  ShapePool.cpp
  Signature.cpp
  Typemap.cpp
  USES mpi)
