# Finds MLIR 22 and loads its CMake modules.
find_package(MLIR CONFIG HINTS $ENV{MLIR_DIR} /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT MLIR_FOUND OR NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR
    "md needs LLVM and MLIR 22. Run scripts/build on Debian 12, or set "
    "MLIR_DIR to the folder that holds MLIRConfig.cmake.")
endif()
if(NOT TARGET MLIR OR NOT TARGET LLVM)
  message(FATAL_ERROR
    "md links the shared libMLIR and libLLVM, which ${MLIR_DIR} lacks. "
    "Build LLVM with -DLLVM_LINK_LLVM_DYLIB=ON.")
endif()

list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
