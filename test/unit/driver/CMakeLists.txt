mpitc_unit_test(driver HeaderPlanTest.cpp
  USES frontend-clang-driver)
