md_add_tool(md-translate md-translate.cpp LINK MDInitAll MDTargetLLVMIRImport)
