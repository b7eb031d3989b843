mpitc_unit_test(flow IntegerTest.cpp MemoryTest.cpp PathTest.cpp ProverTest.cpp
  USES flow-prove flow-summaries)
