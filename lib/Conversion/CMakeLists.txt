add_subdirectory(MarkOpsToLLVM)

md_add_library(MDConversion
  LLVMToMD/LLVMToMD.cpp
  LoopAnnotation.cpp
  MDToLLVM/MDToLLVM.cpp
  Pipeline/LowerToLLVM.cpp
  LINK MDDialect MDKeeper MDTransforms)
