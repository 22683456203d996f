md_add_test_tool(md-unit-tests
  CheckTest.cpp
  ClaimTest.cpp
  DownstreamTest.cpp
  LoopSwitchTest.cpp
  SetTest.cpp
  TranslationTest.cpp
  LINK MDAnalysis MDInitAll MDJIT GTest::gtest_main)
