md_add_test_tool(md-unit-tests
  DownstreamTest.cpp
  SetTest.cpp
  LINK MDExternalModels MDKeeper GTest::gtest_main)
