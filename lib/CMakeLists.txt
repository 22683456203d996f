add_subdirectory(Dialect/MD/IR)
add_subdirectory(Dialect/MD/ExternalModels)
add_subdirectory(Dialect/MD/Profile)
add_subdirectory(Conversion/MarkOpsToLLVM)
add_subdirectory(Target/LLVMIR)

md_add_library(MDInitAll InitAllMD.cpp
  LINK MDMarkOpsToLLVM MDProfile MDTargetLLVMIRExport)

add_subdirectory(CodeGen)
