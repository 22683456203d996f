md_add_library(MDMarks
  CodeGenTracker.cpp
  Listing.cpp
  MachineMarks.cpp
  MarkSet.cpp
  MergeWatcher.cpp
  OptimizerTracker.cpp
  Placement.cpp
  PointerMarks.cpp
  SectionReader.cpp
  SectionWriter.cpp
  SiteTable.cpp
  Sites.cpp)

# md_add_back_end_plugin(<name> <source>...): a plugin for llc, clang and
# md-compile. It keeps its copy of MDMarks to itself, and does not load MLIR.
function(md_add_back_end_plugin name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_link_libraries(${name} PRIVATE MDMarks)
  md_configure_target(${name})
  target_link_options(${name} PRIVATE LINKER:--as-needed LINKER:--exclude-libs,ALL)
endfunction()

md_add_back_end_plugin(MDCodeGenPlugin Plugin.cpp)
target_compile_definitions(MDCodeGenPlugin PRIVATE MD_VERSION="${PROJECT_VERSION}")
