mpitc_unit_test(typemap
  DialectsTest.cpp FactoryTest.cpp LimitsTest.cpp QueriesTest.cpp
  USES typemap)
