# The tests build the example from outside. This lists it for clang-tidy.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/consumer consumer EXCLUDE_FROM_ALL)
add_custom_target(md-example-headers ALL)
add_dependencies(md-example-headers acme-headers acme-kinds)
