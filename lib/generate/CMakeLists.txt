mpitc_library(generate
  Generate.cpp
  RecordLookup.cpp
  Records.cpp
  WriteC.cpp
  WriteFortran.cpp
  USES scan)
