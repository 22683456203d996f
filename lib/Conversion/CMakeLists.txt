add_subdirectory(MarkOpsToLLVM)

md_add_library(MDConversion
  LLVMToMD/LLVMToMD.cpp
  LoopAnnotation.cpp
  MDToLLVM/Attachments.cpp
  MDToLLVM/Facts.cpp
  MDToLLVM/GPUModules.cpp
  MDToLLVM/MDToLLVM.cpp
  MDToLLVM/Scopes.cpp
  LINK MDCheck MDDialect MDKeeper MDTransforms)
md_generate_kinds(MDConversion LoopAnnotation.td LoopAnnotation.cpp.inc
  -gen-loop-annotation)
