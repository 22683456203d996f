add_subdirectory(Support)
add_subdirectory(Dialect/MD/IR)
add_subdirectory(Dialect/MD/ExternalModels)
add_subdirectory(Dialect/MD/Keeper)
add_subdirectory(Dialect/MD/Profile)
add_subdirectory(Dialect/MD/Transforms)
add_subdirectory(Conversion)
add_subdirectory(Target/LLVMIR)

md_add_library(MDInitAll InitAllMD.cpp
  LINK MDConversion MDMarkOpsToLLVM MDProfile MDTargetLLVMIRExport)

add_subdirectory(CodeGen)
