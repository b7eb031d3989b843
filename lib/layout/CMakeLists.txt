mpitc_library(layout Type.cpp)
