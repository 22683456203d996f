# The functions that declare md's libraries, tools and generated headers.

list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(GNUInstallDirs)
include(TableGen)
include(AddLLVM)
include(AddMLIR)

# Headers are included as md/..., so that none of a consumer's can shadow them.
set(MD_SOURCE_INCLUDE_DIR ${PROJECT_BINARY_DIR}/source-include)
file(MAKE_DIRECTORY ${MD_SOURCE_INCLUDE_DIR})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${MD_SOURCE_INCLUDE_DIR}/md SYMBOLIC)

include(${CMAKE_CURRENT_LIST_DIR}/MDTableGen.cmake)
set_property(GLOBAL PROPERTY MD_TABLEGEN_INCLUDE_DIRS
  ${MD_SOURCE_INCLUDE_DIR} ${MLIR_INCLUDE_DIRS})

# Every generated header; each library waits for it.
add_custom_target(md-headers)

# md_tablegen(<file.td> <output> <flags> [<output> <flags>]...)
function(md_tablegen source)
  set(LLVM_TARGET_DEFINITIONS ${source})
  set(pairs ${ARGN})
  while(pairs)
    list(POP_FRONT pairs output flags)
    separate_arguments(flags)
    mlir_tablegen(${output} ${flags}
      EXTRA_INCLUDES ${MD_SOURCE_INCLUDE_DIR} ${MLIR_INCLUDE_DIRS})
  endwhile()
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  string(MAKE_C_IDENTIFIER "md_${name}" name)
  add_custom_target(${name} DEPENDS ${TABLEGEN_OUTPUT})
  add_dependencies(md-headers ${name})
endfunction()

# The flags that md's sources and their precompiled header have in common.
function(md_set_compile_options name)
  target_include_directories(${name} SYSTEM PUBLIC
    "$<BUILD_INTERFACE:${MLIR_INCLUDE_DIRS};${LLVM_INCLUDE_DIRS}>")
  target_compile_features(${name} PUBLIC cxx_std_17)
  # Clang finds deprecated calls inside libstdc++ 12's own std::stable_sort.
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wno-unused-parameter
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
    $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions -fvisibility-inlines-hidden>)
  if(MD_ENABLE_ASSERTIONS)
    target_compile_options(${name} PRIVATE -UNDEBUG)
  endif()
  if(NOT LLVM_ENABLE_RTTI)
    target_compile_options(${name} PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
  endif()
endfunction()

# Gives a target md's headers, its flags, and the libraries of MLIR and LLVM.
function(md_configure_target name)
  add_dependencies(${name} md-headers)
  # Of each pair, the second serves includes without the prefix.
  target_include_directories(${name} PUBLIC
    "$<BUILD_INTERFACE:${MD_SOURCE_INCLUDE_DIR};${PROJECT_SOURCE_DIR}/include>"
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/md>)
  target_include_directories(${name} SYSTEM PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include;${PROJECT_BINARY_DIR}/include/md>")
  md_set_compile_options(${name})
  target_link_libraries(${name} PUBLIC MD::MLIR MD::LLVM)

  get_target_property(type ${name} TYPE)
  if(type STREQUAL MODULE_LIBRARY)
    set_target_properties(${name} PROPERTIES MD_IS_PLUGIN ON)
  else()
    md_use_precompiled_header(${name})
  endif()
endfunction()

# md_add_library(<name> <source>... [LINK <library>...])
function(md_add_library name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
  md_configure_target(${name})
endfunction()

# md_add_tool(<name> <source>... [LINK <library>...])
function(md_add_tool name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
  md_configure_target(${name})
endfunction()

# For a tool that loads plugins, which look for MLIR and LLVM in it.
function(md_export_symbols_for_plugins name)
  if(NOT MD_LINK_MLIR_DYLIB)
    set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ON)
  endif()
endfunction()

# md_collect_targets(<variable> <folder>...): the libraries, plugins and tools
# that these folders and their subfolders declare.
function(md_collect_targets result)
  set(folders ${ARGN})
  set(found)
  while(folders)
    list(POP_FRONT folders folder)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    foreach(target ${targets})
      get_target_property(type ${target} TYPE)
      if(NOT type STREQUAL UTILITY)
        list(APPEND found ${target})
      endif()
    endforeach()
    get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
    list(APPEND folders ${subfolders})
  endwhile()
  set(${result} ${found} PARENT_SCOPE)
endfunction()
