md_add_test_tool(md-unit-tests
  ClaimTest.cpp
  DownstreamTest.cpp
  SetTest.cpp
  LINK MDAnalysis MDExternalModels MDKeeper GTest::gtest_main)
