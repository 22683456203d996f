md_add_library(MDTargetLLVMIRExport
  Export.cpp
  ExportInterface.cpp
  NodeExporter.cpp
  LINK MDDialect MDExternalModels)
