mpitc_unit_test(layout TypeTest.cpp USES layout)
