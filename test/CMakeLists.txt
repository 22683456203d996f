find_program(MD_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
find_package(GTest)
find_package(Python3 COMPONENTS Interpreter)

if(NOT MD_LIT OR NOT GTest_FOUND OR NOT Python3_FOUND)
  set(message "check-md needs lit, GoogleTest and Python 3")
  message(STATUS ${message})
  add_custom_target(check-md
    COMMAND ${CMAKE_COMMAND} -E echo ${message}
    COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

# md_add_test_tool(<name> <source>... [LINK <library>...]): a program in
# build/bin that only check-md builds.
function(md_add_test_tool name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name} EXCLUDE_FROM_ALL ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
  md_configure_target(${name})
  add_dependencies(check-md ${name})
endfunction()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
get_property(tools GLOBAL PROPERTY MD_TOOLS)
add_custom_target(check-md
  COMMAND ${MD_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${tools}
  USES_TERMINAL)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
