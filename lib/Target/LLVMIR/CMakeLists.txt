md_add_library(MDTargetLLVMIRExport
  CallAttributes.cpp
  CompileUnits.cpp
  Constants.cpp
  Export.cpp
  ExportInterface.cpp
  Guards.cpp
  HiddenMarks.cpp
  Keywords.cpp
  LoopSwitches.cpp
  NodeExporter.cpp
  OpenMPLoops.cpp
  Workarounds.cpp
  LINK MDDialect MDExternalModels MDRecovery)

md_add_library(MDTargetLLVMIRImport
  Bundles.cpp
  DebugLosses.cpp
  Import.cpp
  LoopUpgrade.cpp
  Losses.cpp
  MetadataImporter.cpp
  NativeForms.cpp
  NodeImporter.cpp
  Reader.cpp
  Residue.cpp
  Samples.cpp
  StandIns.cpp
  Translations.cpp
  LINK MDSupport MDTargetLLVMIRExport)
