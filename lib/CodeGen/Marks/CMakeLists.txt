md_add_library(MDMarks
  Assignment.cpp
  ChunkWriter.cpp
  CodeGenTracker.cpp
  Listing.cpp
  MachineMarks.cpp
  MarkSet.cpp
  MergeWatcher.cpp
  OptimizerTracker.cpp
  Placement.cpp
  PointerMarks.cpp
  ReadCOFF.cpp
  ReadELF.cpp
  ReadMachO.cpp
  Rewrites.cpp
  SectionEncoder.cpp
  SectionReader.cpp
  SectionWriter.cpp
  SiteRows.cpp
  SiteTable.cpp
  Sites.cpp)
# It is loaded into llc and clang. With LLVM first, nothing is taken from MLIR,
# and the linker leaves it out.
set_target_properties(MDMarks PROPERTIES
  INTERFACE_LINK_LIBRARIES "MD::LLVM;MD::MLIR")

# md_add_back_end_plugin(<name> <source>...): a plugin for llc, clang and
# md-compile. It keeps its copy of MDMarks to itself, and does not load MLIR.
function(md_add_back_end_plugin name)
  add_library(${name} MODULE ${ARGN})
  md_configure_target(${name})
  set_target_properties(${name} PROPERTIES PREFIX "" LINK_LIBRARIES MDMarks)
  target_link_options(${name} PRIVATE
    LINKER:--as-needed LINKER:--exclude-libs,ALL)
endfunction()

md_add_back_end_plugin(MDCodeGenPlugin Plugin.cpp)
target_compile_definitions(MDCodeGenPlugin PRIVATE MD_VERSION="${PROJECT_VERSION}")
