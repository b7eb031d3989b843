mpitc_unit_test(typemap FactoryTest.cpp QueriesTest.cpp USES typemap)
