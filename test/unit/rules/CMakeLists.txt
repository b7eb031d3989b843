mpitc_unit_test(rules RulesTest.cpp USES rules)
target_include_directories(mpitc-rules-test PRIVATE ../flow)
