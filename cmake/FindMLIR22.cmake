# Finds MLIR 22. If it cannot, MD_MLIR_PROBLEM says what is missing.
find_package(MLIR QUIET CONFIG
  HINTS $ENV{MLIR_DIR} ${MD_MLIR_HINT} /usr/lib/llvm-22/lib/cmake/mlir)

set(MD_MLIR_PROBLEM "")
if(NOT MLIR_FOUND)
  set(MD_MLIR_PROBLEM "md needs LLVM and MLIR 22, and found no MLIR.")
elseif(NOT LLVM_VERSION_MAJOR EQUAL 22)
  set(MD_MLIR_PROBLEM
    "md needs LLVM and MLIR 22, but ${MLIR_DIR} has version ${LLVM_VERSION_MAJOR}.")
elseif(NOT TARGET MLIR OR NOT TARGET LLVM)
  string(CONCAT MD_MLIR_PROBLEM
    "md links the shared libMLIR and libLLVM, which ${MLIR_DIR} lacks. "
    "Build LLVM with -DLLVM_LINK_LLVM_DYLIB=ON.")
endif()
if(MD_MLIR_PROBLEM)
  string(APPEND MD_MLIR_PROBLEM "\nOn Debian 12, run:\n"
    "  apt install libmlir-22-dev mlir-22-tools llvm-22-dev clang-22 libzstd-dev zlib1g-dev\n"
    "Elsewhere, set MLIR_DIR to the folder that holds MLIR 22's MLIRConfig.cmake.")
endif()
