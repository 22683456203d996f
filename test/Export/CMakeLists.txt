md_add_test_tool(md-test-upstream-export UpstreamExport.cpp LINK MDTargetLLVMIRExport)
