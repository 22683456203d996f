# Finds MLIR, and defines MD::MLIR and MD::LLVM: the libraries that md's need.
# If it cannot, MD_MLIR_PROBLEM says what is missing.
#
# md's libraries are the same however MLIR is linked, so the installed package
# runs this too, and each project that uses it chooses for itself.
# MD_LLVM_VERSIONS lists the major versions that will do.
find_package(MLIR QUIET CONFIG
  HINTS $ENV{MLIR_DIR} ${MD_MLIR_HINT} /usr/lib/llvm-22/lib/cmake/mlir)

if(MLIR_FOUND AND NOT DEFINED MD_LINK_MLIR_DYLIB)
  if(TARGET MLIR AND LLVM_LINK_LLVM_DYLIB)
    set(MD_LINK_MLIR_DYLIB ON)
  else()
    set(MD_LINK_MLIR_DYLIB OFF)
  endif()
endif()

list(JOIN MD_LLVM_VERSIONS " or " _md_versions)
set(MD_MLIR_PROBLEM "")
if(NOT MLIR_FOUND)
  set(MD_MLIR_PROBLEM "md needs LLVM and MLIR ${_md_versions}, and found no MLIR.")
elseif(NOT LLVM_VERSION_MAJOR IN_LIST MD_LLVM_VERSIONS)
  set(MD_MLIR_PROBLEM "md needs LLVM and MLIR ${_md_versions}, but ${MLIR_DIR} \
has version ${LLVM_VERSION_MAJOR}.")
elseif(MD_LINK_MLIR_DYLIB AND NOT (TARGET MLIR AND TARGET LLVM))
  set(MD_MLIR_PROBLEM "MD_LINK_MLIR_DYLIB asks for the shared libMLIR and \
libLLVM, which ${MLIR_DIR} lacks.")
  return()
endif()
if(MD_MLIR_PROBLEM)
  string(APPEND MD_MLIR_PROBLEM "\nOn Debian 12, run:\n"
    "  apt install libmlir-22-dev mlir-22-tools llvm-22-dev clang-22 libzstd-dev zlib1g-dev\n"
    "Elsewhere, set MLIR_DIR to the folder that holds MLIRConfig.cmake.")
  return()
endif()

# MLIR's component libraries. A program gets only what it uses of an archive,
# so there is no list to keep for each of md's libraries.
function(_md_list_mlir_components result)
  set(libraries MLIRFromLLVMIRTranslationRegistration MLIRLspServerLib MLIROptLib
    MLIRRegisterAllDialects MLIRRegisterAllExtensions MLIRRegisterAllPasses
    MLIRToLLVMIRTranslationRegistration MLIRTransforms)
  foreach(group DIALECT CONVERSION EXTENSION TRANSLATION)
    get_property(members GLOBAL PROPERTY MLIR_${group}_LIBS)
    list(APPEND libraries ${members})
  endforeach()
  set(found)
  foreach(library ${libraries})
    if(TARGET ${library} AND NOT library MATCHES Test)
      list(APPEND found ${library})
    endif()
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# _md_add_upstream(<name> <library>...)
function(_md_add_upstream name)
  set(libraries ${ARGN})
  if(NOT MD_LINK_MLIR_DYLIB)
    # A plugin takes their symbols from the program that loads it. With a copy
    # of its own it would have other registries, options and type IDs.
    list(TRANSFORM libraries REPLACE "^.+$"
      "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:MD_IS_PLUGIN>>>:\\0>")
  endif()
  add_library(${name} INTERFACE IMPORTED)
  set_property(TARGET ${name} PROPERTY INTERFACE_LINK_LIBRARIES ${libraries})
endfunction()

if(NOT TARGET MD::MLIR)
  # MLIR's libraries have already chosen how LLVM is linked.
  set(_md_llvm LLVM)
  if(NOT MD_LINK_MLIR_DYLIB AND NOT LLVM_LINK_LLVM_DYLIB)
    llvm_map_components_to_libnames(_md_llvm ${LLVM_TARGETS_TO_BUILD}
      BitWriter IRReader Linker OrcJIT Passes Symbolize)
    if(TARGET LLVMPlugins)
      list(APPEND _md_llvm LLVMPlugins)
    endif()
  endif()
  set(_md_mlir MLIR)
  if(NOT MD_LINK_MLIR_DYLIB)
    _md_list_mlir_components(_md_mlir)
  endif()
  _md_add_upstream(MD::MLIR ${_md_mlir})
  _md_add_upstream(MD::LLVM ${_md_llvm})
endif()
