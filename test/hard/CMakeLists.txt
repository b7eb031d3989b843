mpitc_unit_test(guard GuardTest.cpp USES project)
