#!/usr/bin/env bash
# Usage: library-v1.sh CMAKE SOURCES BUILD
set -euo pipefail
cmake=$1 sources=$2 build=$3

"$cmake" --install "$build" --prefix first >&2
mv first 'moved prefix'
cp -r "$sources"/* .
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(Released LANGUAGES C CXX)
find_package(MD 0.1 REQUIRED)
find_package(GTest REQUIRED)
add_subdirectory(consumer)
add_library(others OBJECT headers.cpp StreamingStores.cpp)
target_link_libraries(others PRIVATE MD::MD MD::MDCodeGen)
add_executable(downstream DownstreamTest.cpp)
target_link_libraries(downstream PRIVATE MD::MDExternalModels MD::MDKeeper GTest::gtest_main)
END
"$cmake" -S . -B out -DCMAKE_PREFIX_PATH="$PWD/moved prefix" -DCMAKE_CXX_COMPILER=clang++ >&2
"$cmake" --build out >&2

out/downstream >&2
out/consumer/acme-compile consumer/scale.mlir 2>&1
sed 's/acme.prefetch = 16/acme.prefetch = 65/' consumer/scale.mlir >far.mlir
out/consumer/acme-compile far.mlir 2>&1 || echo "refused"
