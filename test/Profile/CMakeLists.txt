md_add_test_tool(md-test-profile-jit Inputs/jit.cpp LINK MDProfileCodeGen)
md_add_test_tool(md-test-profile-reader Inputs/reader.cpp LINK MDProfile)
