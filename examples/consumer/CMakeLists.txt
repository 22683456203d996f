# A compiler with a dialect of its own that adopts md:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=<where md is installed>
#   cmake --build build
#   build/acme-compile scale.mlir
cmake_minimum_required(VERSION 3.21)
project(Acme LANGUAGES C CXX)

# A parent project may have added md with add_subdirectory.
if(NOT TARGET MD::MD)
  find_package(MD 0.1 REQUIRED)
endif()

# md has found MLIR, so this finds the same one.
find_package(MLIR REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

set(LLVM_TARGET_DEFINITIONS Acme.td)
mlir_tablegen(AcmeDialect.h.inc -gen-dialect-decls EXTRA_INCLUDES ${MLIR_INCLUDE_DIRS})
mlir_tablegen(AcmeDialect.cpp.inc -gen-dialect-defs EXTRA_INCLUDES ${MLIR_INCLUDE_DIRS})
mlir_tablegen(AcmeOps.h.inc -gen-op-decls EXTRA_INCLUDES ${MLIR_INCLUDE_DIRS})
mlir_tablegen(AcmeOps.cpp.inc -gen-op-defs EXTRA_INCLUDES ${MLIR_INCLUDE_DIRS})
add_custom_target(acme-headers DEPENDS ${TABLEGEN_OUTPUT})

add_executable(acme-compile Acme.cpp acme-compile.cpp)
md_generate_kinds(acme-compile AcmeKinds.td AcmeKinds.cpp.inc)
add_custom_target(acme-kinds DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/kinds/AcmeKinds.cpp.inc)
add_dependencies(acme-compile acme-headers acme-kinds)
target_include_directories(acme-compile SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(acme-compile PRIVATE MD::MD)
