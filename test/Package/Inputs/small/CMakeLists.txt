cmake_minimum_required(VERSION 3.21)
project(Small LANGUAGES C CXX)
find_package(MD 0.1 REQUIRED)

# The test takes from-c.c out of docs/embedding.md.
add_executable(from-c from-c.c)
target_link_libraries(from-c PRIVATE MD::MD-C)

add_executable(dialect-alone dialect-alone.cpp)
target_link_libraries(dialect-alone PRIVATE MD::MDExternalModels)
