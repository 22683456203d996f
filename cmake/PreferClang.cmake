# Before project(): picks the clang that came with MLIR, as scripts/build does,
# unless the user has named a compiler.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  foreach(folder ${MLIR_DIR} $ENV{MLIR_DIR} /usr/lib/llvm-22/lib/cmake/mlir)
    cmake_path(SET bin NORMALIZE ${folder}/../../../bin)
    if(EXISTS ${bin}/clang++)
      set(CMAKE_C_COMPILER ${bin}/clang)
      set(CMAKE_CXX_COMPILER ${bin}/clang++)
    endif()
    break()
  endforeach()
endif()
