mpitc_library(models
  Models.cpp
  Options.cpp
  USES mpi)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shipped.yaml)
file(READ shipped.yaml Text)
file(CONFIGURE OUTPUT Shipped.inc CONTENT "R\"yaml(@Text@)yaml\"\n" @ONLY)
target_include_directories(mpitc-models PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
