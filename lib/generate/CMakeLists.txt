mpitc_library(generate Generate.cpp USES project)
