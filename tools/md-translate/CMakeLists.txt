md_add_tool(md-translate Driver.cpp md-translate.cpp
  LINK MDInitAll MDSupport MDTargetLLVMIRImport)
