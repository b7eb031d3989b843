mpitc_unit_test(ir UnitTest.cpp USES ir)
