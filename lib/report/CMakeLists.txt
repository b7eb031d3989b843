mpitc_library(report Patch.cpp Progress.cpp Summary.cpp Text.cpp USES project)
