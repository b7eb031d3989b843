mpitc_library(models
  Models.cpp
  Options.cpp
  Transfers.cpp
  USES mpi)

foreach(Name Shipped Transfers)
  string(TOLOWER ${Name}.yaml Source)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${Source})
  file(READ ${Source} Text)
  file(CONFIGURE OUTPUT ${Name}.inc CONTENT "R\"yaml(@Text@)yaml\"\n" @ONLY)
endforeach()
target_include_directories(mpitc-models PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
