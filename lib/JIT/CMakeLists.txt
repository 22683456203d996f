md_add_library(MDJIT JIT.cpp RuntimeChecks.cpp RuntimeLibraries.cpp
  LINK MDCodeGen ${CMAKE_DL_LIBS})

set(utilities "")
if(TARGET mlir_c_runner_utils)
  set(utilities $<TARGET_FILE:mlir_c_runner_utils>)
endif()
set_source_files_properties(RuntimeLibraries.cpp PROPERTIES
  COMPILE_DEFINITIONS "MD_RUNNER_UTILITIES=\"${utilities}\"")
