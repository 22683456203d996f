# Much of a build goes into MLIR's headers, so md's sources share a precompiled
# header. A compiler cache has to be told how to treat one, or it caches
# nothing; so with a launcher, the default is to do without.
set(default ON)
if(CMAKE_CXX_COMPILER_LAUNCHER OR CMAKE_DISABLE_PRECOMPILE_HEADERS)
  set(default OFF)
endif()
option(MD_PRECOMPILE_HEADERS "Share a precompiled header of MLIR's" ${default})

if(MD_PRECOMPILE_HEADERS)
  file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
  add_library(md-precompiled OBJECT EXCLUDE_FROM_ALL
    ${PROJECT_BINARY_DIR}/precompiled.cpp)
  md_set_compile_options(md-precompiled)
  target_precompile_headers(md-precompiled PRIVATE
    <llvm/IR/IRBuilder.h>
    <llvm/IR/Module.h>
    <mlir/Dialect/Affine/IR/AffineOps.h>
    <mlir/Dialect/Arith/IR/Arith.h>
    <mlir/Dialect/Func/IR/FuncOps.h>
    <mlir/Dialect/LLVMIR/LLVMDialect.h>
    <mlir/Dialect/Linalg/IR/Linalg.h>
    <mlir/Dialect/MemRef/IR/MemRef.h>
    <mlir/Dialect/SCF/IR/SCF.h>
    <mlir/Dialect/Vector/IR/VectorOps.h>
    <mlir/IR/BuiltinOps.h>
    <mlir/IR/PatternMatch.h>
    <mlir/Pass/Pass.h>
    <mlir/Pass/PassManager.h>)
  # Without a time stamp in it, the header is the same in each build.
  target_compile_options(md-precompiled PRIVATE
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

function(md_use_precompiled_header name)
  if(MD_PRECOMPILE_HEADERS)
    target_precompile_headers(${name} REUSE_FROM md-precompiled)
    # The flags have to be the header's, and a program's would say -fPIE.
    target_compile_options(${name} PRIVATE ${CMAKE_CXX_COMPILE_OPTIONS_PIC})
  endif()
endfunction()
