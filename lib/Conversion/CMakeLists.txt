add_subdirectory(MarkOpsToLLVM)

md_add_library(MDConversion
  LLVMToMD/LLVMToMD.cpp
  LoopAnnotation.cpp
  MDToLLVM/MDToLLVM.cpp
  Pipeline/AtomicLoops.cpp
  Pipeline/LowerToLLVM.cpp
  Pipeline/MathCalls.cpp
  LINK MDDialect MDKeeper MDTransforms)
