# The package mlir_md. As a project of its own, it builds against an installed
# md and compiles only the bindings.
if(NOT TARGET MD::MDCAPI)
  cmake_minimum_required(VERSION 3.21)
  project(MDPython LANGUAGES C CXX)
  find_package(MD REQUIRED)
endif()

find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  find_package(nanobind 3.1 CONFIG QUIET HINTS ${nanobind_folder})
endif()
if(NOT nanobind_FOUND)
  set(problem "mlir_md needs Python 3.11 with its headers (python3-dev), and nanobind 3")
  if(SKBUILD OR PROJECT_NAME STREQUAL MDPython)
    message(FATAL_ERROR "${problem}")
  endif()
  message(STATUS "Not building the Python package: ${problem}")
  return()
endif()

set(sources src/Attributes.cpp src/Compilation.cpp src/Document.cpp
  src/Operations.cpp)
nanobind_add_module(md-python NB_SUPPRESS_WARNINGS ${sources})
if(NOT LLVM_ENABLE_RTTI)
  # nanobind needs it, and the bindings see only the C API.
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -frtti)
endif()
target_compile_options(md-python PRIVATE -Wall -Wextra)
# MLIR's C API is named by its file, since its target would bring a second,
# static MLIR.
target_link_libraries(md-python PRIVATE $<TARGET_FILE:MLIRCAPIIR> MD::MDCAPI)
if(NOT MD_LINK_MLIR_DYLIB)
  # Another package may bring another LLVM.
  target_link_options(md-python PRIVATE LINKER:--exclude-libs,ALL)
endif()

set(package ${PROJECT_BINARY_DIR}/python/mlir_md)
set_target_properties(md-python PROPERTIES
  OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY ${package}
  INSTALL_RPATH ${LLVM_LIBRARY_DIR})
if(SKBUILD)
  install(TARGETS md-python LIBRARY DESTINATION mlir_md COMPONENT python)
  # Compiled code calls these, so a wheel that stands alone must get them too.
  if(TARGET mlir_c_runner_utils)
    target_link_libraries(md-python PRIVATE
      -Wl,--push-state,--no-as-needed $<TARGET_FILE:mlir_c_runner_utils> -Wl,--pop-state)
  endif()
  foreach(tool md-compile md-opt md-translate)
    if(TARGET ${tool})
      add_dependencies(md-python ${tool})
      set_target_properties(${tool} PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR})
      install(TARGETS ${tool} RUNTIME DESTINATION _mlir_md_tools COMPONENT python)
    else()
      install(PROGRAMS $<TARGET_FILE:MD::${tool}> DESTINATION _mlir_md_tools
        COMPONENT python)
    endif()
  endforeach()
else()
  file(GLOB sources CONFIGURE_DEPENDS mlir_md/*.py mlir_md/*.pyi mlir_md/py.typed)
  file(MAKE_DIRECTORY ${package})
  foreach(source ${sources})
    cmake_path(GET source FILENAME name)
    file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
  endforeach()
endif()
