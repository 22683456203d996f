find_program(MD_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
find_package(GTest)
find_package(Python 3.11 COMPONENTS Interpreter)

if(NOT MD_LIT OR NOT GTest_FOUND OR NOT Python_FOUND)
  set(message "check-md needs lit, GoogleTest and Python 3.11")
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

# What this LLVM has: `kHasRemarkEngine` gives `remark-engine`.
set(header ${PROJECT_SOURCE_DIR}/include/Support/Capabilities.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX MATCHALL "kHas[A-Za-z0-9]+ = kLLVMVersion >= [0-9]+" lines "${text}")
foreach(line ${lines})
  string(REGEX MATCH "kHas([^ ]+) .* ([0-9]+)" line "${line}")
  if(LLVM_VERSION_MAJOR GREATER_EQUAL CMAKE_MATCH_2)
    string(REGEX REPLACE "([a-z0-9])([A-Z])" "\\1-\\2" name ${CMAKE_MATCH_1})
    string(TOLOWER ${name} name)
    list(APPEND MD_CAPABILITIES ${name})
  endif()
endforeach()

set(MD_HAS_PYTHON_PACKAGE False)
if(TARGET md-python)
  set(MD_HAS_PYTHON_PACKAGE True)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_custom_target(check-md
  COMMAND ${MD_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL)
add_dependencies(check-md ${MD_TARGETS})
if(TARGET md-python)
  add_dependencies(check-md md-python)
endif()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
