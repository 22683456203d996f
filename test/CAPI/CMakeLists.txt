foreach(name attributes compile)
  add_executable(md-test-capi-${name} EXCLUDE_FROM_ALL ${name}.c)
  set_target_properties(md-test-capi-${name} PROPERTIES
    C_STANDARD 11 C_EXTENSIONS OFF
    # With C++'s flags, so that a sanitizer's runtime is linked.
    LINKER_LANGUAGE CXX)
  target_compile_options(md-test-capi-${name} PRIVATE -Wall -Wextra -Wpedantic)
  target_link_libraries(md-test-capi-${name} PRIVATE MD-C)
  add_dependencies(check-md md-test-capi-${name})
endforeach()
