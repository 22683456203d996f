add_subdirectory(Support)
add_subdirectory(Dialect/MD/IR)
add_subdirectory(Dialect/MD/ExternalModels)
add_subdirectory(Analysis)
add_subdirectory(Dialect/MD/Keeper)
add_subdirectory(Dialect/MD/Transforms)
add_subdirectory(Dialect/MD/TransformOps)
add_subdirectory(Profile)
add_subdirectory(Check)
add_subdirectory(Conversion)
add_subdirectory(Pipelines)
add_subdirectory(Target/LLVMIR)

md_add_library(MDInitAll InitAllMD.cpp
  LINK MDConversion MDMarkOpsToLLVM MDProfile MDTargetLLVMIRExport
    MDTransformOps)

# What a compiler needs to adopt md: the dialect, the keeper, the conversions
# and the translation, without the code generator.
add_library(MD INTERFACE)
target_link_libraries(MD INTERFACE MDInitAll)

add_subdirectory(CodeGen)
add_subdirectory(JIT)
add_subdirectory(CAPI)
add_subdirectory(Plugin)
