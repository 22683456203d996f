# The C++ example of compile.md, taken from the page itself.
set(page ${PROJECT_SOURCE_DIR}/docs/compile.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "```c\\+\\+\n([^`]*)```" block "${text}")
file(CONFIGURE OUTPUT CompileExample.inc CONTENT "${CMAKE_MATCH_1}" @ONLY)

md_add_test_tool(md-test-docs-compile Inputs/compile.cpp LINK MDCodeGen MDSupport)
target_include_directories(md-test-docs-compile PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
