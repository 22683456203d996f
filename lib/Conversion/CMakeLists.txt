add_subdirectory(MarkOpsToLLVM)

md_add_library(MDConversion
  LLVMToMD/LLVMToMD.cpp
  LoopAnnotation.cpp
  MDToLLVM/GPUModules.cpp
  MDToLLVM/MDToLLVM.cpp
  LINK MDDialect MDKeeper MDTransforms)
