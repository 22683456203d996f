md_add_library(MDTargetLLVMIRExport
  CallAttributes.cpp
  Constants.cpp
  Export.cpp
  ExportInterface.cpp
  Guards.cpp
  NodeExporter.cpp
  OpenMPLoops.cpp
  Workarounds.cpp
  LINK MDDialect MDExternalModels MDRecovery)

md_add_library(MDTargetLLVMIRImport
  Import.cpp
  LoopUpgrade.cpp
  MetadataImporter.cpp
  NativeForms.cpp
  NodeImporter.cpp
  Reader.cpp
  StandIns.cpp
  Translations.cpp
  LINK MDSupport MDTargetLLVMIRExport)
