md_add_library(MDCAPI
  Compiler.cpp
  Dialect.cpp
  Guard.cpp
  Keeper.cpp
  Sets.cpp
  Target.cpp
  Values.cpp
  LINK MDJIT MDProfileCodeGen MDRecovery MDSupport MDTargetLLVMIRImport)

# All that a C program needs: md's C API and the core of MLIR's. That is named
# by its file, since its target would bring a second, static MLIR.
add_library(MD-C SHARED $<TARGET_OBJECTS:MDCAPI>)
set_target_properties(MD-C PROPERTIES
  LINKER_LANGUAGE CXX
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(MD-C PRIVATE
  -Wl,--whole-archive $<TARGET_FILE:MLIRCAPIIR> -Wl,--no-whole-archive MDCAPI)
target_include_directories(MD-C INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(MD-C SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${MLIR_INCLUDE_DIRS}>")
target_include_directories(MDCAPI INTERFACE
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
