md_add_library(MDMarkOpsToLLVM MarkOpsToLLVM.cpp LINK MDDialect)
