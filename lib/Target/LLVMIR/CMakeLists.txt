md_add_library(MDTargetLLVMIRExport
  Export.cpp
  ExportInterface.cpp
  Guards.cpp
  NodeExporter.cpp
  LINK MDDialect MDExternalModels)

md_add_library(MDTargetLLVMIRImport
  Import.cpp
  Reader.cpp
  LINK MDTargetLLVMIRExport)
