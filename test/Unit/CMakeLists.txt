md_add_test_tool(md-unit-tests
  ClaimTest.cpp
  DownstreamTest.cpp
  SetTest.cpp
  TranslationTest.cpp
  LINK MDAnalysis MDExternalModels MDKeeper MDTargetLLVMIRExport GTest::gtest_main)
