mpitc_unit_test(flow IntegerTest.cpp USES flow-summaries flow-prove)
