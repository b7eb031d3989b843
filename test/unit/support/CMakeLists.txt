mpitc_unit_test(support DirectivesTest.cpp EscapesTest.cpp WorkersTest.cpp
  USES support)
